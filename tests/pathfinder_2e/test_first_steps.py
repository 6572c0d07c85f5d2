"""What a new user of this game does first, mistakes included."""

EEL = '[[creature]]\nname = "Eel"\nlevel = 2\nac = 18\nhp = 30\n'


def test_a_new_file_is_of_the_projects_game(run, write):
    run("init", "--system", "pf2e")
    write(EEL + 'melee = "jaws +11, Damage 1d10+4 piercing"\n', "input/eel.toml")
    assert run("check", "input/eel.toml", "--strict").exit_code == 0


def test_elite_as_a_key_leads_to_template(run, write):
    write(f'system = "pf2e"\n{EEL}elite = true\n')
    assert 'write template = "elite"' in run("check").output


def test_a_name_in_place_of_a_path_leads_to_only(run):
    assert "put --only before it" in run("balance", "The Barrow").output
