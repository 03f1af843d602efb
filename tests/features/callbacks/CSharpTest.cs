using Callbacks;
using static Callbacks.Functions;
using static Check;

namespace Tests.callbacks;

public class CSharpTest {
    private readonly Exception failure = new FormatException();

    private int Fail() => throw failure;

    private record Keeper(NativeObject? Object, Action<Func<int, int>> Set, Func<int, int> Run) {
        /// <summary>Gives it a new closure, and follows that.</summary>
        public WeakReference Give(Func<int, int> body) => Apart(() => {
            Func<int, int> own = x => body(x);
            Set(own);
            return new WeakReference(own, trackResurrection: true);
        });
    }

    private static Keeper[] Keepers() {
        var (button, filter, timer) = (new Button(), new Filter(), new Callbacks.Timer());
        return [
            new(button, f => button.SetHandler(f.Invoke), button.Click),
            new(filter, f => filter.SetFunction(f.Invoke), filter.Run),
            new(timer, f => timer.SetTick(f.Invoke), timer.Fire),
        ];
    }

    private static void AwaitCollection(WeakReference watch) =>
        Eventually(() => Apply(null, 0) == 0 && !watch.IsAlive);

    public void ALambdaIsAFunction() {
        Equal((Twice(x => x * x, -3), Twice(Math.Abs, -3)), (81, 3));
        Equal((IsGiven(() => { }), IsGiven(null)), (true, false));
    }

    public void TextAndObjectsCross() {
        Event? saved = null;
        Equal(Greet(name => name.ToUpper()), "WORLD!");
        Equal(Dispatch(e => (saved = e).Handled = e.Name.Length), 5);
        Raises<ObjectDisposedException>("lent to a callback", () => _ = saved!.Name);
    }

    public void AnExceptionUnwindsThroughTheLibrary() {
        Unwound = 0;
        IsTrue(Raises<FormatException>("", () => Guarded(() => Guarded(Fail))) == failure);
        Equal(Unwound, 2);
    }

    public void ACallableThatIsNotKeptGoesWithTheCall() {
        Action<Func<int, int>>[] calls =
            [f => Twice(f.Invoke, 1), f => Apply(f.Invoke, 1), f => ForEach(1, f.Invoke)];
        foreach (var call in calls) AwaitCollection(new Keeper(null, call, x => x).Give(x => x));
    }

    public void AKeptCallableLastsUntilItIsReplaced() {
        foreach (Keeper keeper in Keepers()) {
            var first = keeper.Give(x => x + 1);
            Collect();
            Collect();
            Equal(keeper.Run(10), 11);
            keeper.Give(x => x + 2);
            AwaitCollection(first);
            Equal(keeper.Run(10), 12);
        }
    }

    public void ACallableThatRefersToItsKeeperIsCollected() {
        var watches = Apart(() => Array.ConvertAll(Keepers(), keeper => {
            var watch = keeper.Give(x => keeper.Object is null ? 0 : x + 1);
            Collect();
            Collect();
            Equal(keeper.Run(1), 2);
            return watch;
        }));
        Array.ForEach(watches, AwaitCollection);
    }

    public void ACallableMayReplaceItselfOrDisposeItsKeeper() {
        foreach (Keeper keeper in Keepers()) {
            keeper.Give(_ => keeper.Give(Math.Abs) is null ? 0 : 7);
            Equal((keeper.Run(-1), keeper.Run(-1)), (7, 1));
            keeper.Give(_ => {
                keeper.Object!.Dispose();
                return 8;
            });
            Equal(keeper.Run(0), 8);
        }
    }

    public void ListenersAccumulate() {
        var button = new Button();
        foreach (int amount in Enumerable.Range(0, 20)) button.AddListener(x => x + amount);
        Collect();
        Collect();
        Equal(button.Click(0), 190);
    }

    public void TheLibrarysOwnAreCallableAndCanBePassedBack() =>
        Equal((Adder(5)!(1), Negation()!(2), Twice(Adder(5), 1), Apply(Negation(), 3)), (6, -2, 11, -3));

    public void ACallableComesBackAsItself() {
        var button = new Button();
        Button.Handler own = x => x;
        Equal(button.Handler_(), null);
        button.SetHandler(own);
        IsTrue(ReferenceEquals(button.Handler_(), own));
    }

    public void PointersWithoutUserDataAreToldApartAndLimited() {
        for (int i = 0; i < 4; i++) Collect();
        Filter[] filters = [.. Enumerable.Range(0, 256).Select(amount => {
            var filter = new Filter();
            filter.SetFunction(x => x + amount);
            return filter;
        })];
        Elements(filters.Select(it => it.Run(0)), [.. Enumerable.Range(0, 256)]);
        Raises<NativeException>("keeps 256 callables as a Unary", () => Apply(Math.Abs, -1));
        Array.ForEach(filters, it => it.Dispose());
        Equal((Apply(Math.Abs, -1), Apply(null, 4)), (1, 4));
    }

    public void UserDataIsHidden() =>
        Equal((ForEach(4, x => x * x), EachRow(row => row is ["a", null] ? 3 : 0)), (14, 3));

    public void AnExceptionWaitsForCToReturn() {
        int calls = 0;
        Raises<FormatException>("", () => ForEach(5, _ => ++calls == 2 ? Fail() : 0));
        Equal((calls, Visited), (2, 5));
    }

    public void AHookIsSavedAndRestored() {
        SetHook(x => x + 1);
        Apart(() => {
            Unary? old = SetHook(x => x + 2);
            Collect();
            Equal(CallHook(0), 2);
            SetHook(old);
        });
        Collect();
        Equal(CallHook(0), 1);
        SetHook(null);
    }

    public void AnAddressThatIsNoUserDataIsPassed() => Equal(ListFirst(ListOfOne(), item => (int)item), 42);

    public void UnreachableKeepersGiveUpTheirFunctions() {
        foreach (int amount in Enumerable.Range(0, 600)) {
            Apart(() => {
                var filter = new Filter();
                filter.SetFunction(x => x + amount);
                Equal(filter.Run(0), amount);
            });
        }
    }
}
