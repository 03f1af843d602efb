import box2d.*;
import java.util.Locale;

/** Drops a ball on the ground, and then removes it. */
public class Main {
    public static void main(String[] arguments) {
        try (var world = new b2World(new b2Vec2(0, -10))) {
            addGround(world);
            b2Body ball = addBall(world);

            b2Vec2 start = ball.getPosition();
            for (int i = 0; i < 120; i++) world.step(1f / 60, 8, 3);
            System.out.printf(Locale.ROOT, "mass %.3f start %.3f end %.3f%n", ball.getMass(),
                start.getY(), ball.getPosition().getY());

            for (var body = world.getBodyList(); body != null; body = body.getNext()) {
                if (body.getFixtureList().getShape() instanceof b2PolygonShape polygon) {
                    System.out.printf(Locale.ROOT, "polygon %d first x %.3f%n", polygon.getMCount(),
                        polygon.getMVertices().get(0).getX());
                }
            }
            world.destroyBody(ball);
            System.out.println("bodies " + world.getBodyCount());
        }
    }

    private static void addGround(b2World world) {
        var definition = new b2BodyDef();
        try (var slab = new b2PolygonShape()) {
            slab.set(new b2Vec2[] {
                new b2Vec2(-10, -1), new b2Vec2(10, -1), new b2Vec2(10, 0), new b2Vec2(-10, 0)});
            world.createBody(definition).createFixture(slab, 0);
        }
    }

    private static b2Body addBall(b2World world) {
        var definition = new b2BodyDef();
        try (var circle = new b2CircleShape(); var fixture = new b2FixtureDef()) {
            definition.setType(b2BodyType.b2_dynamicBody);
            definition.getPosition().set(0, 4);
            circle.setMRadius(0.5f);
            fixture.setShape(circle);
            fixture.setDensity(1);
            b2Body ball = world.createBody(definition);
            ball.createFixture(fixture);
            return ball;
        }
    }
}
