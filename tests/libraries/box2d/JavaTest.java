package tests.box2d;

import static tests.Check.*;

import box2d.*;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

public class JavaTest {
    private static b2World world() {
        return new b2World(new b2Vec2(0, -10));
    }

    private static b2Body ball(b2World world) {
        var definition = new b2BodyDef();
        try (var circle = new b2CircleShape()) {
            definition.setType(b2BodyType.b2_dynamicBody);
            circle.setMRadius(0.5f);
            var body = world.createBody(definition);
            body.createFixture(circle, 1);
            return body;
        }
    }

    private static b2Joint join(b2World world, b2Body first, b2Body second) {
        try (var definition = new b2DistanceJointDef()) {
            definition.initialize(first, second, new b2Vec2(0, 0), new b2Vec2(3, 4));
            return world.createJoint(definition);
        }
    }

    public void aBodyKeepsItsWorld() {
        var body = ball(world());
        collect();
        body.getWorld().step(1, 8, 3);
        equal(body.getPosition().getY(), -2f);
    }

    public void aDestroyedBodyTakesItsFixturesAndSparesItsNeighbours() {
        try (var world = world()) {
            b2Body other = ball(world), body = ball(world), found = body.getNext();
            var fixture = body.getFixtureList();
            world.destroyBody(body);
            String message = "destroyed by b2World::DestroyBody";
            raises(IllegalStateException.class, message, () -> world.destroyBody(body));
            raises(IllegalStateException.class, message, fixture::getDensity);
            equal(found, other);
            equal(other.getMass(), (float) Math.PI / 4);
        }
    }

    public void theWorldKeepsItsListener() {
        try (var world = world()) {
            world.setContactListener(new b2ContactListener());
            var first = ball(world);
            ball(world);
            collect();
            world.step(1f / 60, 8, 3);
            isTrue(first.getContactList().getContact().isTouching());
        }
    }

    public void aJointHasItsOwnClass() {
        try (var world = world()) {
            var joint = (b2DistanceJoint) join(world, ball(world), ball(world));
            equal(joint.getLength(), 5f);
        }
    }

    public void nullAndUnsoundCopiesAreRefused() {
        try (var world = world()) {
            raises(
                NullPointerException.class, "argument 'def' is null", () -> world.createBody(null));
        }
        isTrue(Stream.of(b2World.class.getConstructors())
                .noneMatch(each -> each.getParameterTypes()[0] == b2World.class));
    }

    public void aJointDiesWithEitherBody() {
        try (var world = world()) {
            var ground = ball(world);
            var first = (b2DistanceJoint) join(world, ground, ball(world));
            var second = (b2DistanceJoint) join(world, ground, ball(world));
            world.destroyBody(first.getBodyB());
            raises(
                IllegalStateException.class, "destroyed by b2World::DestroyBody", first::getLength);
            equal(second.getLength(), 5f);
        }
    }

    public void aContactListenerHearsOfContacts() {
        var events = new ArrayList<Object>();
        try (var world = world()) {
            b2Body first = ball(world), second = ball(world);
            world.setContactListener(new b2ContactListener() {
                @Override
                public void beginContact(b2Contact contact) {
                    var bodies =
                        Set.of(contact.getFixtureA().getBody(), contact.getFixtureB().getBody());
                    events.add(bodies.equals(Set.of(first, second)));
                }

                @Override
                public void preSolve(b2Contact contact, b2Manifold oldManifold) {
                    contact.setEnabled(false);
                }

                @Override
                public void endContact(b2Contact contact) {
                    events.add("end");
                }
            });
            collect();
            world.step(1f / 60, 8, 3);
            isTrue(!first.getContactList().getContact().isEnabled());
            world.destroyBody(first);
        }
        equal(events, List.of(true, "end"));
    }
}
