"""Drops a ball on the ground, and then removes it."""

import box2d as b2

world = b2.b2World(b2.b2Vec2(0, -10))
definition = b2.b2BodyDef()
slab = b2.b2PolygonShape()
slab.set([b2.b2Vec2(x, y) for x, y in [(-10, -1), (10, -1), (10, 0), (-10, 0)]])
ground = world.create_body(definition)
assert ground
ground.create_fixture(slab, 0)

definition.type = b2.b2_dynamicBody
definition.position.set(0, 4)
ball = world.create_body(definition)
assert ball
circle = b2.b2CircleShape()
circle.m_radius = 0.5
fixture = b2.b2FixtureDef()
fixture.shape = circle
fixture.density = 1
ball.create_fixture(fixture)

start = ball.get_position()
for _ in range(120):
    world.step(1 / 60, 8, 3)
print(f"mass {ball.get_mass():.3f} start {start.y:.3f} end {ball.get_position().y:.3f}")

body = world.get_body_list()
while body:
    first = body.get_fixture_list()
    shape = first.get_shape() if first else None
    if isinstance(shape, b2.b2PolygonShape):
        print(f"polygon {shape.m_count} first x {shape.m_vertices[0].x:.3f}")
    body = body.get_next()
world.destroy_body(ball)
print("bodies", world.get_body_count())
