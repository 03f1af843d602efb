import copy
import gc
import weakref

import pytest


def ball(m, world):
    definition, circle = m.b2BodyDef(), m.b2CircleShape()
    definition.type, circle.m_radius = m.b2_dynamicBody, 0.5
    body = world.create_body(definition)
    body.create_fixture(circle, 1)
    return body


@pytest.fixture
def world(m):
    return m.b2World(m.b2Vec2(0, -10))


def test_a_body_keeps_its_world(m):
    body = ball(m, m.b2World(m.b2Vec2(0, -10)))
    gc.collect()
    body.get_world().step(1, 8, 3)
    assert body.get_position().y < 0


def test_a_destroyed_body_takes_its_fixtures_and_spares_its_neighbours(m, world):
    other, body = ball(m, world), ball(m, world)
    fixture, found = body.get_fixture_list(), body.get_next()
    world.destroy_body(body)
    for use in lambda: world.destroy_body(body), fixture.get_density:
        with pytest.raises(ValueError, match="destroyed by b2World::DestroyBody"):
            use()
    assert found == other and other.get_mass() > 0


def test_the_world_keeps_its_listener(m, world):
    world.set_contact_listener(m.b2ContactListener())
    first, _ = ball(m, world), ball(m, world)
    gc.collect()
    world.step(1 / 60, 8, 3)
    assert first.get_contact_list().contact.is_touching()


def test_a_joint_has_its_own_class(m, world):
    definition = m.b2DistanceJointDef()
    definition.initialize(ball(m, world), ball(m, world), m.b2Vec2(0, 0), m.b2Vec2(3, 4))
    joint = world.create_joint(definition)
    assert isinstance(joint, m.b2DistanceJoint) and joint.get_length() == 5


def test_null_and_unsound_copies_are_refused(world):
    with pytest.raises(TypeError, match="argument 'def_' must be b2BodyDef, not None"):
        world.create_body(None)
    with pytest.raises(TypeError, match="can't be copied"):
        copy.copy(world)


def test_a_joint_dies_with_either_body(m, world):
    ground, joints = ball(m, world), []
    for _ in range(2):
        definition = m.b2DistanceJointDef()
        definition.initialize(ground, ball(m, world), m.b2Vec2(0, 0), m.b2Vec2(3, 4))
        joints.append(world.create_joint(definition))
    world.destroy_body(joints[0].get_body_b())
    with pytest.raises(ValueError, match="destroyed by b2World::DestroyBody"):
        joints[0].get_length()
    assert joints[1].get_length() == 5


def test_a_contact_listener_hears_of_contacts(m, world):
    class Listener(m.b2ContactListener):
        def begin_contact(self, contact):
            fixtures = contact.get_fixture_a(), contact.get_fixture_b()
            events.append({fixture.get_body() for fixture in fixtures} == set(balls))

        def pre_solve(self, contact, old_manifold):
            contact.set_enabled(False)

        def end_contact(self, contact):
            events.append("end")

    events, balls = [], [ball(m, world), ball(m, world)]
    world.set_contact_listener(Listener())
    gc.collect()
    world.step(1 / 60, 8, 3)
    assert not balls[0].get_contact_list().contact.is_enabled()
    world.destroy_body(balls[0])
    assert events == [True, "end"]


def test_a_listener_that_refers_to_its_world_is_collected(m):
    listener = type("Listener", (m.b2ContactListener,), {})()
    listener.world = m.b2World(m.b2Vec2(0, 0))
    listener.body = ball(m, listener.world)
    listener.world.set_contact_listener(listener)
    watches = [weakref.ref(listener), weakref.ref(listener.world)]
    del listener
    gc.collect()
    assert [watch() for watch in watches] == [None, None]


def test_a_ray_cast_takes_the_callbacks_result(m, world):
    class Nearest(m.b2RayCastCallback):
        def report_fixture(self, fixture, point, normal, fraction):
            self.point = point
            return fraction

    ball(m, world)
    world.ray_cast(nearest := Nearest(), m.b2Vec2(-2, 0), m.b2Vec2(2, 0))
    assert (nearest.point.x, nearest.point.y) == (-0.5, 0)
