package tests.families;

import static families.Functions.*;
import static tests.Check.*;

import families.*;
import java.util.List;

public class JavaTest {
    private static class Square extends Polygon {
        @Override
        public int area() {
            return 4;
        }

        @Override
        public int corners() {
            return 4;
        }

        @Override
        public int scaled(int by) {
            return -super.scaled(by);
        }

        @Override
        public Square self() {
            return this;
        }
    }

    public void anOverrideIsReachedThroughItsBase() {
        Task task = new Run() {
            @Override
            public int run() {
                return super.run() + 1;
            }
        };
        equal(List.of(perform(task), task.run()), List.of(2, 2));
    }

    public void theLibrarysObjectsOfAnAbstractClass() {
        var triangle = (Polygon) triangle();
        equal(List.of(triangle.area(), triangle.self().corners(), triangle.scaled()),
            List.of(6, 3, 12));
        equal(triangle.toString(), "shape");
    }

    public void aShorterOverloadReachesTheOverride() {
        var square = new Square();
        equal(List.of(square.scaled(), areaOfSelf(square), cornersOf(square)), List.of(-8, 4, 4));
    }

    public void oneMethodOverridesBothTwins() {
        var cursor = new Cursor() {
            @Override
            public int at() {
                return super.at() + 4;
            }
        };
        equal(List.of(atBoth(cursor), atBoth(new Cursor() {})), List.of(55, 12));
    }

    private static class Pipe extends Stream {
        @Override
        public int flush() {
            return 1;
        }

        @Override
        public int size() {
            return 10;
        }
    }

    public void oneOverrideServesTwoBases() {
        equal(flushBoth(new Pipe()), 12);
        raises(IllegalStateException.class, "can't override Input::mode(), since two bases",
            () -> new Pipe() {
                @Override
                public int mode() {
                    return 3;
                }
            });
    }

    public void aPrivateOverrideStaysPublic() {
        var own = new Shut() {
            @Override
            public int key() {
                return super.key() + 10;
            }
        };
        equal(List.of(new Shut().key(), own.key()), List.of(2, 12));
    }

    public void aCallbackTakesWhatHasConversions() {
        equal(spell(name -> name.getText().length()), 4);
    }

    public void furtherKindsOfArgument() {
        var sink = new Sink() {
            @Override
            public int feed(byte[] data) {
                return data[0];
            }

            @Override
            public void move(Spot spot, Spot by) {
                spot.setX(spot.getX() + by.getX());
            }

            @Override
            public int total(Spot[] spots) {
                return spots[0].getX() * spots[1].getY();
            }

            @Override
            public char first(Tag[] tags) {
                return tags[0].getLetter();
            }

            @Override
            public int failed(Fault fault) {
                return fault.getCode();
            }

            @Override
            public int each(FunctionIntToInt f) {
                return f.call(3);
            }

            @Override
            public String name() {
                return "own";
            }
        };
        equal(exercise(sink), "ownt324");
    }

    public void unrelatedMethodsOfOneNameStayApart() {
        var duplex = new Duplex() {
            @Override
            public int size() {
                return super.size() + 4;
            }
        };
        equal(List.of(sizes(duplex), duplex.size_()), List.of(502, 2));
    }

    public void aNullBufferOfNothingIsEmpty() {
        var adder = new Adder() {
            @Override
            public int add(int[] values) {
                return super.add(values) - values.length;
            }
        };
        equal(addNothing(adder), -1);
    }
}
