import gc
import pickle
import pkgutil
import re
from importlib import import_module

import sheetgen
from sheetgen import regexes


def test_a_pattern_is_compiled_only_when_it_is_used(monkeypatch):
    compiled = []
    real = re.compile
    monkeypatch.setattr(re, "compile", lambda *arguments: compiled.append(arguments) or real(*arguments))
    dice = regexes.regex(r"(\d+)D(\d+)", re.I)
    assert (dice.pattern, compiled) == (r"(\d+)D(\d+)", [])
    assert [dice.findall(text) for text in ("2d6 and 1D4", "none")] == [[("2", "6"), ("1", "4")], []]
    assert len(compiled) == 1


def test_a_pattern_can_be_sent_to_another_process():
    assert pickle.loads(pickle.dumps(regexes.regex("a+"))).fullmatch("aa")


def test_every_pattern_of_the_package_compiles():
    for module in pkgutil.walk_packages(sheetgen.__path__, "sheetgen."):
        import_module(module.name)
    patterns = [each for each in gc.get_objects() if type(each) is regexes._LazyPattern]
    assert len(patterns) > 500
    assert all(each.groups >= 0 for each in patterns)
