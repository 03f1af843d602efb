package tests.overriding;

import static overriding.Functions.*;
import static tests.Check.*;

import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntSupplier;
import overriding.*;

public class JavaTest {
    private final RuntimeException failure = new ArithmeticException("on purpose");

    private int fail() {
        throw failure;
    }

    private static Step step(IntSupplier go) {
        return new Step() {
            @Override
            public int go() {
                return go.getAsInt();
            }
        };
    }

    private static Gauge gauge(IntSupplier level) {
        return new Gauge() {
            @Override
            public int level() {
                return level.getAsInt();
            }
        };
    }

    private static class Dog extends Animal {
        Dog(String name) {
            super(name);
        }

        @Override
        public String sound() {
            return "woof" + super.sound();
        }
    }

    public void anExceptionUnwindsThroughTheLibrary() {
        setUnwound(0);
        var caught = raises(ArithmeticException.class, "", () -> attempt(step(this::fail)));
        isTrue(caught == failure);
        equal(getUnwound(), 1);
    }

    public void theLibraryCanCatchAnException() {
        equal(attemptOrExplain(step(this::fail)), "java.lang.ArithmeticException: on purpose");
    }

    public void nothingUnwindsThroughNoexcept() {
        equal(sample(gauge(() -> 5)), 5);
        isTrue(raises(ArithmeticException.class, "", () -> sample(gauge(this::fail))) == failure);
    }

    public void aFailureGivesTheHintedValueAndStopsFurtherCalls() {
        var valve = new Valve() {
            int calls;

            @Override
            public int flow() {
                return calls++ + fail();
            }
        };
        raises(ArithmeticException.class, "on purpose", () -> measureTwice(valve));
        equal(List.of(getLastFlow(), valve.calls), List.of(-11, 1));
    }

    public void eachOverloadIsOverriddenAlone() {
        var tape = new Tape() {
            @Override
            public int put(int number) {
                return 4;
            }

            @Override
            public int put(String text, int number) {
                return text.equals("x") ? 2 : 0;
            }
        };
        var printer = new Printer() {
            @Override
            public String show(int number) {
                return super.show(number).toUpperCase();
            }
        };
        equal(record(tape), 42);
        equal(showBoth(printer), "INT double");
    }

    public void aPrivatePureMethod() throws NoSuchMethodException {
        var recipe = new Recipe() {
            @Override
            protected int minutes() {
                return 10;
            }
        };
        equal(recipe.total(), 15);
        equal(Recipe.class.getConstructors().length, 1);
        equal(Recipe.class.getDeclaredMethod("minutes").getModifiers(),
            Modifier.PROTECTED | Modifier.ABSTRACT);
    }

    public void protectedFields() {
        var meter = new Meter() {
            String advance() {
                setReading(getReading() + 1);
                return getUnit();
            }
        };
        equal(meter.advance() + meter.shown(), "kWh71");
        isTrue(!hasMethod(Meter.class, "getReading"));
    }

    public void protectedAndPrivateMethodsAndConstructors() {
        var turbo = new Engine(3) {
            @Override
            protected int power() {
                return super.power() + 100 * size();
            }

            @Override
            protected int tune() {
                return super.tune() + 1;
            }
        };
        equal(List.of(turbo.run(), new Engine(2) {}.run()), List.of(332, 21));
    }

    public void anArgumentIsTheCallersObjectUntilTheCallReturns() {
        var voter = new Voter() {
            Tally saved;

            @Override
            public void vote(Tally tally) {
                (saved = tally).setN(6);
            }
        };
        equal(ballot(voter), 6);
        raises(IllegalStateException.class, "lent to a callback", voter.saved::getN);
    }

    public void anOverrideAndItsBase() {
        var puppy = new Dog("pup") {
            @Override
            public int legs() {
                return super.legs() - 1;
            }
        };
        equal(new Dog("rex").describe(), "rex woof... 4");
        equal(puppy.describe(), "pup woof... 3");
    }

    public void aBaseThatRecursesReachesTheOverrideAgain() {
        var own = new Animal() {
            @Override
            public int countdown(int n) {
                return 10 + super.countdown(n);
            }
        };
        equal(List.of(countDown(own, 2), own.countdown(2)), List.of(32, 32));
    }

    /** An upcall would reach the closed wrapper, and throw. */
    public void aMethodThatIsNotOverriddenStaysInTheLibrary() {
        var own = new Animal() {
            @Override
            public String sound() {
                close();
                return "" + Animal.getAlive();
            }
        };
        eventually(() -> Animal.getAlive() == 1);
        equal(own.describe(), "animal 1 4");
        equal(Animal.getAlive(), 0);
        raises(IllegalStateException.class, "closed", own::describe);
    }

    public void theLibrarysExceptionPassesThroughAnOverride() {
        var own = new Animal() {
            @Override
            public void fail() {
                super.fail();
            }
        };
        raises(IndexOutOfBoundsException.class, "no such trick", () -> provoke(own));
    }

    public void finalIsRespected() throws NoSuchMethodException {
        var bird = new Bird() {
            @Override
            public String sound() {
                return "tweet";
            }
        };
        equal(bird.describe(), "animal tweet 2");
        isTrue(Modifier.isFinal(Bird.class.getMethod("legs").getModifiers()));
        isTrue(Modifier.isFinal(Dodo.class.getModifiers()));
    }

    public void theSameObjectComesBackAndIsDestroyedOnce() {
        var own = new Dog("rex");
        isTrue(same(own) == own);
        eventually(() -> Animal.getAlive() == 1);
        equal(own.legs(), 4);
        own = null;
        eventually(() -> Animal.getAlive() == 0);
    }

    public void endlessRecursionThrows() {
        var own = new Step() {
            @Override
            public int go() {
                return attempt(this);
            }
        };
        raises(StackOverflowError.class, "", () -> attempt(own));
    }

    public void numbersAndEnums() {
        var seen = new ArrayList<Object>();
        var codec = new Codec() {
            @Override
            public double scale(float by, boolean negate, long big) {
                seen.addAll(List.of(by, negate, big));
                return 2;
            }

            @Override
            public Mood flip(Mood mood) {
                return seen.add(mood) && seen.size() < 5 ? Mood.Calm : null;
            }
        };
        equal(List.of(useScale(codec), useFlip(codec)), List.of(2.0, Mood.Calm));
        equal(seen, List.of(1.5f, true, 1L << 40, Mood.Cross));
        raises(
            NullPointerException.class, "the result of Codec.flip() is null", () -> useFlip(codec));
    }

    public void text() {
        var labels = List.of("first".repeat(9), "second".repeat(9), "a\0b").iterator();
        var codec = new Codec() {
            @Override
            public String join(String a, String b) {
                return b + "|" + a;
            }

            @Override
            public String label() {
                return labels.next();
            }
        };
        equal(useJoin(codec), "\u00e9|a\0b");
        equal(useLabel(codec), "first".repeat(9));
        raises(IllegalArgumentException.class, "result of Codec.label() has a NUL",
            () -> useLabel(codec));
    }

    public void structsAndObjectsByValueAreTheOverridesToKeep() {
        var codec = new Codec() {
            Point by;
            Note note;

            @Override
            public Point shift(Point point, Point by) {
                this.by = by;
                point.setX(point.getX() - by.getX());
                return point;
            }

            @Override
            public Note annotate(Note note) {
                this.note = note;
                return new Note(note.getText() + "d");
            }
        };
        equal(List.of(useShift(codec), useAnnotate(codec)), List.of(new Point(-9, 2), "noted"));
        equal(List.of(codec.by.getY(), codec.note.getText()), List.of(20, "note"));
    }

    public void pointersToObjects() {
        var codec = new Codec() {
            boolean makes;

            @Override
            public Animal pick(Animal offered) {
                return makes ? new Dog("new") : offered;
            }
        };
        equal(List.of(usePick(codec, true), usePick(codec, false)), List.of("own ... 4", "none"));
        codec.makes = true;
        equal(usePick(codec, false), "new woof... 4");
    }

    public void cells() {
        var codec = new Codec() {
            Ref<Integer> count;

            @Override
            public void bump(Ref<Integer> count, Ref<String> log) {
                (this.count = count).set(count.get() * 20);
                super.bump(count, log);
                log.set(log.get() + "?");
            }
        };
        equal(useBump(codec), "log!?21");
        raises(IllegalStateException.class, "lent to a callback", codec.count::get);
    }

    public void buffers() {
        var codec = new Codec() {
            @Override
            public int sum(byte[] data) {
                return data.length * 1000 + (data[2] & 0xff);
            }

            @Override
            public void fill(byte[] data) {
                data[0] += data[1];
            }
        };
        equal(List.of(useSum(codec), useFill(codec)), List.of(3200, 32));
    }
}
