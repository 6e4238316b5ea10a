import pytest

from crapsgame.engine import InvalidSetting
from crapsgame.engine.rules import MEMBERS
from crapsgame.engine.settings import LIMIT_KEYS, RULE_KEYS
from crapsgame.web.lab.house_rules import read_house_rules
from crapsgame.web.setting_words import CHOICES, LABELS


def test_every_setting_and_every_box_has_a_label():
    assert LABELS.keys() == {*LIMIT_KEYS, *RULE_KEYS}
    for key, members in MEMBERS.items():
        assert list(CHOICES[key]) == list(members)


def test_the_lab_reads_and_refuses_limits_as_the_other_forms_do():
    assert read_house_rules({"maximum": "No max"})[1].maximum is None
    with pytest.raises(InvalidSetting, match=r"centre maximum \(\$100\) can't be below"):
        read_house_rules({"prop_minimum": "200"})
