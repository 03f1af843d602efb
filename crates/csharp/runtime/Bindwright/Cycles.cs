namespace Bindwright;

using System;
using System.Collections.Generic;
using System.Runtime;
using System.Runtime.InteropServices;

/// <summary>
/// Lets the collector find a cycle that runs through native objects and a peer.
///
/// After a full collection, each node of a survey gets a mirror, which its wrappers and the mirrors
/// that link to it keep alive. A peer's mirror is an anchor, which stands in for its grip. If that
/// is finalized, it brings the peer's object back, for the graph to end in its own order.
/// </summary>
internal static unsafe partial class Bw {
    private class Mirror {
        public readonly List<Mirror> Links = [];
        /// <summary>How many holds on its node no wrapper accounts for.</summary>
        public long Strangers;
    }

    private sealed class Anchor(object? own, uint index, uint generation) : Mirror {
        private volatile object? own = own;

        public void Cancel() => own = null;

        ~Anchor() {
            if (own is not null) abandon(index, generation);
            Fence(own);
        }
    }

    /// <summary>Only the finalizer's thread uses it.</summary>
    private static class Survey {
        public static long FullCollection;
        public static readonly List<Mirror> Mirrors = [], Roots = [];
        public static readonly List<DependentHandle> Ties = [];
    }

    /// <summary>Follows each collection, with the number of the last full one.</summary>
    private static void Review(long fullCollection) {
        review();
        if (fullCollection == Survey.FullCollection) return;
        Survey.FullCollection = fullCollection;
        void** surveyor = stackalloc void*[3];
        surveyor[0] = (delegate* unmanaged<long, byte, Peer*, void>)&AddMirror;
        surveyor[1] = (delegate* unmanaged<uint, uint, void>)&AddLink;
        surveyor[2] = (delegate* unmanaged<void>)&FinishSurvey;
        survey(surveyor);
    }

    [UnmanagedCallersOnly]
    private static void AddMirror(long holds, byte isRooted, Peer* peer) {
        Mirror mirror = peer == null ? new Mirror() : Moor(peer);
        mirror.Strangers = isRooted != 0 ? long.MaxValue : holds;
        Survey.Mirrors.Add(mirror);
    }

    private static Anchor Moor(Peer* peer) {
        Seat seat = Seats.All[peer->Index];
        var anchor = new Anchor(seat.Own.Target, peer->Index, peer->Generation);
        if (seat.Anchor.TryGetTarget(out Anchor? last)) last.Cancel();
        seat.Anchor.SetTarget(anchor);
        seat.Grip = null;
        return anchor;
    }

    [UnmanagedCallersOnly]
    private static void AddLink(uint from, uint to) =>
        Survey.Mirrors[(int)from - 1].Links.Add(Survey.Mirrors[(int)to - 1]);

    [UnmanagedCallersOnly]
    private static void FinishSurvey() {
        Survey.Ties.ForEach(tie => tie.Dispose());
        Survey.Ties.Clear();
        if (Survey.Mirrors.Count > 0) EachLead(Tie);
        Survey.Roots.Clear();
        Survey.Roots.AddRange(Survey.Mirrors.FindAll(mirror => mirror.Strangers != 0));
        Survey.Mirrors.Clear();
    }

    private static void Tie(object wrapper, uint number) {
        Mirror mirror = Survey.Mirrors[(int)number - 1];
        mirror.Strangers--;
        Survey.Ties.Add(new DependentHandle(wrapper, mirror));
    }

    [DllImport(Library, EntryPoint = Prefix + "review")]
    private static extern void review();

    [DllImport(Library, EntryPoint = Prefix + "survey")]
    private static extern void survey(void** surveyor);

    [DllImport(Library, EntryPoint = Prefix + "lead")]
    private static extern uint lead(Handle* handle);

    [DllImport(Library, EntryPoint = Prefix + "abandon")]
    private static extern void abandon(long index, long generation);
}
