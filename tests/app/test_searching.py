def test_a_plural_finds_what_its_singular_does(client):
    def names(words):
        answer = client.get("/api/search", query_string={"words": words, "system": "5e"})
        return [each["name"] for each in answer.json["found"]]

    assert names("reed imps") == names("reed imp") == ["Reed Imp"]
