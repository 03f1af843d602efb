def test_using_declarations(m):
    derived = m.Derived(4)
    assert (derived.id, derived.pick(0), derived.pick(""), derived.secret()) == (4, 1, 2, 7)
    assert m.Derived.version() == 9


def test_a_chain_and_a_friend(m):
    assert m.total_of(m.Builder().add(1).add(2)) == 3


def test_a_stored_reference_to_a_string_stays_valid(m):
    assert m.Caption("x" * int("60")).size() == 60


def test_a_result_is_constructed_in_its_place(m):
    assert m.make_inline().text() == "self"


def test_an_rvalue_reference_leaves_a_copyable_object_usable(m):
    token = m.Token()
    m.spend(token)
    assert token.is_spent()


def test_a_destructor_that_throws_still_ends_its_object(m):
    grumpy = m.Grumpy()
    grumpy.close()
    assert repr(grumpy) == "<closed members.Grumpy>"
