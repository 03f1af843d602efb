using System.Runtime.CompilerServices;
using Lifetimes;
using static Check;
using static Lifetimes.Functions;

namespace Tests.lifetimes;

public class CSharpTest {
    public CSharpTest() => Collected();

    /// <summary>Collects, and gives the names of the objects destroyed since last time.</summary>
    private static string Collected() => CollectLog(Destroyed);

    private static void AwaitDestroyed(string expected) => AwaitLog(Destroyed, expected);

    /// <summary>Runs code in a frame of its own, so that no temporary outlives it.</summary>
    [MethodImpl(MethodImplOptions.NoInlining)]
    private static void Apart(Action action) => action();

    [MethodImpl(MethodImplOptions.NoInlining)]
    private static T Apart<T>(Func<T> make) => make();

    public void ABorrowKeepsItsRoot() {
        Apart(() => {
            Node leaf = Apart(() => new Tree().Root()!.AddChild(1)!.AddChild(2)!);
            Cursor cursor = Apart(() => new Tree().Cursor());
            Equal((Collected(), leaf.Id(), leaf.Parent()!.Id(), cursor.Id()), ("", 2, 1, 0));
        });
        AwaitDestroyed("TT");
    }

    public void DisposingARootEndsItsBorrows() {
        var tree = new Tree();
        var (root, cursor) = (tree.Root()!, tree.Cursor());
        tree.Dispose();
        Equal(Destroyed(), "T");
        Raises<ObjectDisposedException>("closed", () => root.Id());
        Raises<ObjectDisposedException>("closed", () => cursor.Id());
    }

    public void ALongWalkBuildsNoChain() {
        using var tree = new Tree();
        Node root = tree.Root()!;
        for (int number = 0; number < 100_000; number++) root.AddChild(number);
        Node first = root.FirstChild()!, node = first;
        while (node.NextSibling() is Node following) node = following;
        root.DeleteChild(first);
        Equal(node.Id(), 99_999);
    }

    public void AKillReachesEveryWrapperAndDescendant() {
        using var tree = new Tree();
        Node root = tree.Root()!, child = root.AddChild(1)!, other = root.AddChild(2)!;
        Node leaf = child.AddChild(3)!;
        root.DeleteChild(root.FirstChild()!);
        const string hint = "\"Node::delete_child\" = { destroys = [] }";
        Raises<ObjectDisposedException>(hint, () => child.Id());
        Raises<ObjectDisposedException>(hint, () => leaf.Id());
        Equal((other.Id(), root.AddChild(4)!.Id()), (2, 4));
    }

    public void OnlyAPlainClearKills() {
        using var tree = new Tree();
        Node root = tree.Root()!;
        tree.ClearMarks();
        Equal(root.Id(), 0);
        tree.Clear();
        Raises<ObjectDisposedException>("invalidated by Tree::clear", () => root.Id());
        Equal(tree.Root()!.Id(), 0);
    }

    public void ASetterKeepsOnlyTheLatest() {
        Apart(() => {
            var door = new Door();
            Apart(() => door.SetBell(new Bell("a")));
            Apart(() => door.SetBell(new Bell("b")));
            door.SetSign(new string('s', 30));
            AwaitDestroyed("a");
            Equal(door.Push(), "b" + new string('s', 30));
        });
        AwaitDestroyed("Db");
    }

    public void OtherKeepsAccumulate() {
        using var door = new Door();
        Apart(() => door.AddBell(new Bell("a")));
        Apart(() => door.AddBell(new Bell("b")));
        Equal((Collected(), door.Push()), ("", "ab"));
    }

    public void WhatABodyOnlyReadsIsNotKept() {
        using var door = new Door();
        Equal(Apart(() => door.Knock(new Bell("a"))), "a");
        AwaitDestroyed("a");
    }

    public void AKeptObjectOutlastsItsOwnDispose() {
        var (door, bell) = (new Door(), new Bell("a"));
        door.SetBell(bell);
        bell.Dispose();
        Equal((door.Push(), Destroyed()), ("a", ""));
        door.Dispose();
        Equal(Destroyed(), "Da");
    }

    public void ACopiedStructPassesOnWhatItKeeps() {
        using Alarm alarm = Apart(() => {
            var options = new Options { Bell = new Bell("a") };
            var made = new Alarm(options);
            options.Bell = null;
            return made;
        });
        Equal((Collected(), alarm.Sound()), ("", "a"));
    }

    public void ACycleIsCollected() {
        Apart(() => {
            Door first = new(), second = new();
            first.SetPartner(second);
            second.SetPartner(first);
        });
        AwaitDestroyed("DD");
    }

    public void AUniquePointerMoves() {
        Apart(() => {
            Bell taken = Apart(() => {
                var (safe, bell) = (new Safe(), new Bell("a"));
                safe.Put(bell);
                Raises<ObjectDisposedException>("moved into Safe::put", () => bell.Ring());
                const string refusal = "not the caller's to give away";
                Raises<ArgumentException>(refusal, () => new Safe().Put(safe.Peek()));
                return safe.Take()!;
            });
            Equal((Collected(), taken.Ring()), ("", "a"));
        });
        AwaitDestroyed("a");
    }

    public void AnObjectThatMovesInAndOutStillKeeps() {
        Apart(() => {
            Door passed = Apart(() => {
                var door = new Door();
                door.SetBell(new Bell("a"));
                return Pass(door)!;
            });
            Equal((Collected(), passed.Push()), ("", "a"));
        });
        AwaitDestroyed("Da");
    }
}
