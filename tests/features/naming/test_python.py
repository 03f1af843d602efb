import importlib


def test_namespaces_nest_and_inline_ones_vanish(m):
    wells = m.farm.Well(), m.farm.east.Well.Pump(), m.city.Well()
    assert [each.id for each in wells] == [1, 2, 3]
    assert m.city.id_of(wells[0]) == 1
    assert importlib.import_module("naming.farm.east") is m.farm.east


def test_functions_and_parameters_follow_the_convention(m):
    assert m.city.first_child_element(from_=5, max_depth=2) == 3
    assert (m.city.as_u_int64(), m.city.import_()) == (64, 1)


def test_a_legal_name_wins_a_clash(m):
    assert [each.name for each in m.city.Flow] == ["None__", "None_", "lambda_"]
    assert (m.city.get_value(), m.city.get_value_()) == (2, 1)


def test_a_declared_name_wins_over_a_generated_one(m):
    thing = m.city.Object()
    assert (thing.close(), thing.str, m.city.String().text()) == (5, 6, "text")
    thing.close_()
    assert repr(thing) == "<closed naming.city.Object>"
    assert (m.Ref().id, m.Ref_(1).value) == (4, 1)


def test_a_comment_stays_text(m):
    expected = r'Ends with "quotes", a \ backslash, a <b>tag</b> & \u0022 """'
    assert m.city.first_child_element.__doc__ == expected
