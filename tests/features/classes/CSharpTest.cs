using Classes;
using static Check;

namespace Tests.classes;

public class CSharpTest {
    public CSharpTest() => Eventually(() => Counter.Alive() == 0);

    public void MethodsAndNestedClasses() {
        var counter = new Counter(5);
        counter.Bump(new Counter.Step { By = 3 });
        Equal((counter.Value(), counter.Doubled().Value()), (8, 16));
    }

    public void AnObjectIsDestroyedOnce() {
        Counter dropped = new(1), closed = new(2);
        Equal(Counter.Alive(), 2);
        closed.Dispose();
        closed.Dispose();
        Equal(Counter.Alive(), 1);
        GC.KeepAlive(dropped);
        Eventually(() => Counter.Alive() == 0);
    }

    public void UseAfterDisposeThrows() {
        var counter = new Counter(1);
        using (counter) Equal(counter.Value(), 1);
        Raises<ObjectDisposedException>(
            "Counter.Value: the object is closed", () => counter.Value());
        Raises<ObjectDisposedException>(
            "ValueOf: argument 'counter' is closed", () => Functions.ValueOf(counter));
        var refusal = Raises<ArgumentNullException>("is null", () => Functions.ValueOf(null!));
        Equal(refusal.ParamName, "counter");
    }

    public void ConstIsEnforced() {
        Counter frozen = new Counter(1).Frozen()!;
        Equal(frozen.Value(), 1);
        Raises<InvalidOperationException>("is const", () => frozen.Bump(new()));
    }

    public void Copies() {
        Counter original = new(1), duplicate = new(original);
        original.Bump(new());
        Equal((original.Value(), duplicate.Value()), (2, 1));
    }

    public void WhatCannotBeCopiedStillBinds() {
        Equal(Functions.EmptyHold().Count(), 0u);
        Equal(new Latch().Hold(2), 2);
        IsTrue(
            new[] { typeof(Hold), typeof(Latch) }.All(type => type.GetConstructor([type]) is null));
    }

    public void Alignment() => IsTrue(Enumerable.Range(0, 10).All(_ => new Aligned().IsAligned()));

    public void ASingleton() {
        IsTrue(Registry.Instance() == Registry.Instance());
        Equal(Registry.Instance().Size, 3);
        Elements(typeof(Registry).GetConstructors(), []);
    }

    private sealed class Named(string name) : Counter(name.Length) {
        public string Name { get; } = name;
    }

    public void ACSharpSubclass() {
        var named = new Named("four");
        Equal((Functions.ValueOf(named), named.Name), (4, "four"));
        Eventually(() => Counter.Alive() == 0);
    }
}
