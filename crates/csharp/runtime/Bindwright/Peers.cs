namespace Bindwright;

using System;
using System.Runtime.CompilerServices;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;
using Wrapper = global::bw_module.NativeObject;

/// <summary>The objects that the library calls. See <c>bw_glue_peers.h</c>.</summary>
internal static unsafe partial class Bw {
#pragma warning disable CS0649 // The library fills it.
    /// <summary>The start of a <c>bw_peer</c>.</summary>
    public struct Peer {
        public readonly void* Table;
        public nint Context;
        public readonly uint Index, Generation;
    }

    /// <summary>What serves each peer that has some index.</summary>
    private sealed class Seat {
        /// <summary>Its object, which is the context of its upcalls.</summary>
        public GCHandle Own = GCHandle.Alloc(null, GCHandleType.WeakTrackResurrection);
        /// <summary>The same, while the library needs it and no anchor stands in for this.</summary>
        public object? Grip;
        public readonly WeakReference<Anchor?> Anchor = new(null, trackResurrection: true);
    }

    private static volatile bool hasEnlisted;

    private static class Seats {
        public static readonly object Growing = new();
        public static volatile Seat[] All = [];

        static Seats() {
            enlist(&Grip, &Report, &Forget);
            AppDomain.CurrentDomain.ProcessExit += (_, _) => shut();
            hasEnlisted = true;
        }
    }

    private static Peer* StartPeer(object own, void* table, bool isGripped) {
        lock (Seats.Growing) {
            Peer* peer = start_peer(table);
            Seat[] all = Seats.All;
            if (peer->Index >= all.Length) Array.Resize(ref all, 2 * (int)peer->Index + 1);
            Seat seat = all[peer->Index] ??= new Seat();
            seat.Own.Target = own;
            seat.Grip = isGripped ? own : null;
            peer->Context = GCHandle.ToIntPtr(seat.Own);
            Seats.All = all;
            return peer;
        }
    }

    [UnmanagedCallersOnly]
    private static void Grip(long index, long isGripped) {
        Seat seat = Seats.All[index];
        seat.Grip = isGripped != 0 ? seat.Own.Target : null;
        if (seat.Anchor.TryGetTarget(out Anchor? anchor)) anchor.Cancel();
    }

    /// <summary>The exception that a token stands for.</summary>
    private static ExceptionDispatchInfo Raised(nint token) =>
        (ExceptionDispatchInfo)GCHandle.FromIntPtr(token).Target!;

    [UnmanagedCallersOnly]
    private static void Report(nint token) {
        try {
            Exception unraised = Raised(token).SourceException;
            Console.Error.WriteLine($"Unhandled exception in a callback. {unraised}");
        } catch (Exception) {
            // There is nowhere left to report it.
        }
    }

    [UnmanagedCallersOnly]
    private static void Forget(nint token) => GCHandle.FromIntPtr(token).Free();

    /// <summary>A new peer for an object of a subclass, which a constructor's glue takes.</summary>
    public static Peer* Heir(Wrapper own, void* table) => StartPeer(own, table, false);

    /// <summary>A handle, which the call frees. Equal delegates are the same function pointer.</summary>
    public static Handle* Callable(Delegate? callable, void* table, int type, bool isPointer) {
        if (callable is null) return null;
        long key = isPointer ? (uint)HashCode.Combine(
            RuntimeHelpers.GetHashCode(callable.Target), callable.Method) | 1L << 32 : 0;
        for (int skipped = 0; isPointer; skipped++) {
            Handle* known = find_callable(key, type, skipped);
            if (known == null) break;
            if (callable.Equals(Behind(known))) return known;
            drop(known);
        }
        while (isPointer && lacks_seats() != 0) Collect();
        return own_callable(StartPeer(callable, table, true), key, type);
    }

    private static object? Behind(Handle* handle) => Seats.All[handle->Peer - 1].Own.Target;

    /// <summary>The program's own object, if a handle is of one. The handle is then freed.</summary>
    [MethodImpl(Inline)]
    public static object? Recall(Handle* handle) {
        object? own = handle->Peer == 0 ? null : Behind(handle);
        if (own is not null) drop(handle);
        return own;
    }

    [DllImport(Library, EntryPoint = Prefix + "enlist")]
    private static extern void enlist(delegate* unmanaged<long, long, void> grip,
        delegate* unmanaged<nint, void> report, delegate* unmanaged<nint, void> release);

    [DllImport(Library, EntryPoint = Prefix + "shut")]
    private static extern void shut();

    [DllImport(Library, EntryPoint = Prefix + "start_peer")]
    private static extern Peer* start_peer(void* table);

    [DllImport(Library, EntryPoint = Prefix + "lacks_seats")]
    private static extern long lacks_seats();

    [DllImport(Library, EntryPoint = Prefix + "own_callable")]
    private static extern Handle* own_callable(Peer* peer, long key, long type);

    [DllImport(Library, EntryPoint = Prefix + "find_callable")]
    private static extern Handle* find_callable(long key, long type, long skipped);
}
