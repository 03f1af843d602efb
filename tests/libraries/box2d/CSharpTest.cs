using System.Runtime.CompilerServices;
using Box2d;
using static Check;

namespace Tests.box2d;

public class CSharpTest {
    private const string Destroyed = "destroyed by b2World::DestroyBody";

    private static B2World NewWorld() => new(new B2Vec2(0, -10));

    private static B2Body Ball(B2World world) {
        B2Body body = world.CreateBody(new B2BodyDef { Type = B2BodyType.B2DynamicBody })!;
        using var circle = new B2CircleShape { MRadius = 0.5f };
        body.CreateFixture(circle, 1);
        return body;
    }

    private static B2Joint Join(B2World world, B2Body a, B2Body b) {
        using var definition = new B2DistanceJointDef();
        definition.Initialize(a, b, new(0, 0), new(3, 4));
        return world.CreateJoint(definition)!;
    }

    public void ABodyKeepsItsWorld() {
        [MethodImpl(MethodImplOptions.NoInlining)]
        static B2Body Orphan() => Ball(NewWorld());
        B2Body body = Orphan();
        Collect();
        body.GetWorld()!.Step(1, 8, 3);
        IsTrue(body.GetPosition().Y < 0);
    }

    public void ADestroyedBodyTakesItsFixturesAndSparesItsNeighbours() {
        using B2World world = NewWorld();
        B2Body other = Ball(world), body = Ball(world), found = body.GetNext()!;
        B2Fixture fixture = body.GetFixtureList()!;
        world.DestroyBody(body);
        Raises<ObjectDisposedException>(Destroyed, () => world.DestroyBody(body));
        Raises<ObjectDisposedException>(Destroyed, () => fixture.GetDensity());
        IsTrue(found == other && other.GetMass() > 0);
    }

    public void TheWorldKeepsItsListener() {
        [MethodImpl(MethodImplOptions.NoInlining)]
        static void Listen(B2World world) => world.SetContactListener(new B2ContactListener());
        using B2World world = NewWorld();
        Listen(world);
        B2Body first = Ball(world);
        Ball(world);
        Collect();
        world.Step(1f / 60, 8, 3);
        IsTrue(first.GetContactList()!.Contact!.IsTouching());
    }

    public void AJointHasItsOwnClass() {
        using B2World world = NewWorld();
        B2Joint joint = Join(world, Ball(world), Ball(world));
        IsTrue(joint is B2DistanceJoint distance && distance.GetLength() == 5);
    }

    public void NullAndUnsoundCopiesAreRefused() {
        using B2World world = NewWorld();
        Raises<ArgumentNullException>("argument 'def' is null", () => world.CreateJoint(null!));
        IsTrue(typeof(B2World).GetConstructor([typeof(B2World)]) is null);
    }

    public void AJointDiesWithEitherBody() {
        using B2World world = NewWorld();
        B2Body ground = Ball(world);
        var first = (B2DistanceJoint)Join(world, ground, Ball(world));
        var second = (B2DistanceJoint)Join(world, ground, Ball(world));
        world.DestroyBody(first.GetBodyB()!);
        Raises<ObjectDisposedException>(Destroyed, () => first.GetLength());
        Equal(second.GetLength(), 5);
    }

    private class Listener(B2World world) : B2ContactListener {
        public readonly List<string> Events = [];

        public override void BeginContact(B2Contact contact) =>
            Events.Add($"{contact.GetFixtureA()!.GetBody()!.GetWorld() == world}");

        public override void PreSolve(B2Contact contact, B2Manifold old) => contact.SetEnabled(false);
        public override void EndContact(B2Contact contact) => Events.Add("end");
    }

    public void AContactListenerHearsOfContactsAndIsCollectedWithItsWorld() {
        var watch = Apart(() => {
            B2World world = NewWorld();
            var (first, _, listener) = (Ball(world), Ball(world), new Listener(world));
            world.SetContactListener(listener);
            Collect();
            world.Step(1f / 60, 8, 3);
            IsTrue(!first.GetContactList()!.Contact!.IsEnabled());
            world.DestroyBody(first);
            Elements(listener.Events, ["True", "end"]);
            return new WeakReference(listener, trackResurrection: true);
        });
        Eventually(() => {
            NewWorld().Dispose();
            return !watch.IsAlive;
        });
    }
}
