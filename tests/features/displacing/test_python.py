import copy

import pytest


def assert_dead(use):
    with pytest.raises(ValueError, match="if that is wrong, add the hint"):
        use()


@pytest.mark.parametrize(
    "change",
    [
        lambda m, row: row.add("c"),
        lambda m, row: row.remove(0),
        lambda m, row: row.pop_back(),
        lambda m, row: row.clear_all(),
        lambda m, row: m.Row().copy_to(row),
        lambda m, row: m.Row().absorb(row),
    ],
)
def test_the_elements_of_a_vector_die_when_they_may_have_moved(m, change):
    row = m.Row()
    row.add("a")
    last = row.add("b")
    row.clear_marks()
    assert last.name == row.at(1).name == "b"
    change(m, row)
    assert_dead(lambda: last.name)


def test_a_key_spares_only_keys_of_its_own_kind(m):
    register = m.Register()
    other = register.add(1, "other")
    register.add(2, "gone")
    gone = register.by_name("gone")
    register.remove(2)
    assert other.name == "other"
    assert_dead(lambda: gone.name)


def test_a_new_owned_part_replaces_the_old(m):
    frame = m.Frame()
    frame.set_item(m.Item(name="old"))
    old = frame.item()
    frame.set_item(m.Item(name="new"))
    assert frame.item().name == "new"
    assert_dead(lambda: old.name)


def test_an_object_that_has_no_copy_is_moved_and_then_closed(m):
    frame = m.Frame()
    frame.set_item(m.Item(name="moved"))
    item = frame.item()
    assert m.unframe(frame) == "moved"
    for use in frame.item, lambda: item.name:
        with pytest.raises(ValueError):
            use()


def test_a_moved_argument_may_be_left_to_its_default(m):
    frame = m.Frame()
    assert m.is_empty() and m.is_empty(frame)
    with pytest.raises(ValueError, match="closed"):
        frame.item()


@pytest.mark.parametrize("by_struct", [True, False])
@pytest.mark.parametrize("fetched_again", [True, False])
def test_an_object_dies_with_those_that_it_was_made_from(m, by_struct, fetched_again):
    world = m.World()

    def join(a, b):
        return world.create_joint(m.JointDef(a=a, b=b)) if by_struct else world.make_link(a, b)

    a, b, c = (world.create_body() for _ in range(3))
    joint, other = join(a, b), join(a, c)
    if fetched_again:
        del joint
        joint = world.first_joint()
    world.destroy_body(b)
    assert other.mass() == 2
    assert_dead(joint.mass)


def test_an_object_that_was_built_around_a_borrow_dies_with_it(m):
    world = m.World()
    body = world.create_body()
    scale, twin = m.Scale(body), copy.copy(body)
    second = copy.copy(scale)
    world.destroy_body(body)
    assert twin.mass == 1
    assert_dead(scale.mass)
    assert_dead(second.mass)


def test_clearing_reaches_a_selection_and_what_a_cursor_gave(m):
    world = m.World()
    world.create_body()
    selection, cursor = world.select(), m.Cursor(world)
    body = cursor.body()
    world.clear()
    assert_dead(selection.mass)
    assert_dead(lambda: body.mass)
    world.create_body()
    assert cursor.body().mass == 1


def test_a_result_that_owns_what_it_points_at_outlives_its_giver(m):
    with m.World() as world:
        world.create_body()
        statue = world.sculpt()
        world.clear()
    assert statue.mass() == 1


def test_equal_views_are_one_object(m):
    plant = m.Plant()
    first, second = plant.stem().grow(1), plant.stem().grow(2)
    alias, leaf = plant.stem().child(1), second.grow(3)
    plant.stem().remove_child(first)
    assert_dead(alias.id)
    assert leaf.id() == 3
    plant.stem().child(2).remove_children()
    assert_dead(leaf.id)
    assert second.id() == 2
