def test_a_plural_finds_what_its_singular_does(client):
    def names(words):
        answer = client.get("/api/search", query_string={"words": words, "system": "5e"})
        return [each["name"] for each in answer.json["found"]]

    assert names("reed imps") == names("reed imp") == ["Reed Imp"]


def test_a_variant_has_the_rating_that_it_prints(client, game):
    def ratings(cr=""):
        answer = client.get("/api/search", query_string={"words": "eel", "system": "pathfinder-2e", "cr": cr})
        return {found["name"]: found["cr"] for found in answer.json["found"]}

    for level, elite in ((-1, "1"), (10, "11")):
        game.with_name("eels.toml").write_text(
            f"""system = "pathfinder-2e"
            creature = [
                {{ name = "Eel", level = {level} }},
                {{ name = "Old Eel", extends = "Eel" }},
                {{ name = "Elite Eel", extends = "Eel", template = "elite" }},
                {{ name = "Lost Eel", extends = "Nothing" }},
            ]"""
        )
        assert ratings() == {"Eel": str(level), "Old Eel": str(level), "Elite Eel": elite, "Lost Eel": None}
        assert list(ratings(elite)) == ["Elite Eel"]
