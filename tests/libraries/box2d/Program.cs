// Drops a ball on the ground, and then removes it.

using Box2d;

using var world = new B2World(new B2Vec2(0, -10));
using var slab = new B2PolygonShape();
slab.Set([new(-10, -1), new(10, -1), new(10, 0), new(-10, 0)]);
B2Body ground = world.CreateBody(new B2BodyDef())!;
ground.CreateFixture(slab, 0);

var definition = new B2BodyDef { Type = B2BodyType.B2DynamicBody, Position = new(0, 4) };
B2Body ball = world.CreateBody(definition)!;
using var circle = new B2CircleShape { MRadius = 0.5f };
using var fixture = new B2FixtureDef { Shape = circle, Density = 1 };
ball.CreateFixture(fixture);

B2Vec2 start = ball.GetPosition();
for (int i = 0; i < 120; i++) world.Step(1f / 60, 8, 3);
Console.WriteLine($"mass {ball.GetMass():F3} start {start.Y:F3} end {ball.GetPosition().Y:F3}");

for (B2Body? body = world.GetBodyList(); body is not null; body = body.GetNext()) {
    if (body.GetFixtureList()?.GetShape() is B2PolygonShape polygon) {
        Console.WriteLine($"polygon {polygon.MCount} first x {polygon.MVertices[0].X:F3}");
    }
}
world.DestroyBody(ball);
Console.WriteLine($"bodies {world.GetBodyCount()}");
