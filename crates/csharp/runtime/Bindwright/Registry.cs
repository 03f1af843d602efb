namespace Bindwright;

using System;
using System.Runtime.ConstrainedExecution;
using System.Runtime.InteropServices;
using System.Threading;

/// <summary>
/// Tells the library which wrappers have been collected. A finalizer for each would cost more than
/// the rest of its life, so each handle's slot has a weak reference, and those are swept after
/// every collection.
/// </summary>
internal static unsafe partial class Bw {
    private const int PageBits = 10;

    private struct Watch {
        public GCHandle Wrapper;
        public Handle* Handle;
        /// <summary>Odd while the slot has a wrapper.</summary>
        public uint Version;
    }

    private sealed class Page {
        public readonly Watch[] Watches = new Watch[1 << PageBits];
        /// <summary>Whether any but a full collection could free one of its wrappers.</summary>
        public volatile bool HasYoung;
    }

    /// <summary>One is always unreachable, and so is finalized after the next collection. It
    /// is critical so that it comes after the anchors of the last survey, which it replaces.</summary>
    private sealed class Sweeper : CriticalFinalizerObject {
        ~Sweeper() {
            _ = new Sweeper();
            Sweep();
            if (hasEnlisted) Review(Registry.LastFullCollection);
        }
    }

    private static class Registry {
        public static readonly object Growing = new(), Sweeping = new();
        public static volatile Page?[] Pages = [];
        public static long LastFullCollection;
    }

    public static void Register(object wrapper, Handle* handle) {
        Page page = PageOf(handle);
        ref Watch watch = ref page.Watches[handle->Slot & ((1 << PageBits) - 1)];
        if (watch.Handle != null) {
            watch.Wrapper.Target = wrapper;
        } else {
            // Some other object's finalizer may still use the wrapper.
            watch.Wrapper = GCHandle.Alloc(wrapper, GCHandleType.WeakTrackResurrection);
            watch.Handle = handle;
        }
        Volatile.Write(ref watch.Version, watch.Version + 1);
        page.HasYoung = true;
        if ((handle->Flags & IsCrowded) != 0) Collect();
        Fence(wrapper);
    }

    /// <summary>Comes before the handle is freed, when another wrapper may get its slot.</summary>
    private static void Unregister(Handle* handle) {
        ref Watch watch = ref PageOf(handle).Watches[handle->Slot & ((1 << PageBits) - 1)];
        Volatile.Write(ref watch.Version, watch.Version + 1);
    }

    private static Page PageOf(Handle* handle) {
        (Page?[] pages, uint index) = (Registry.Pages, handle->Slot >> PageBits);
        return (index < pages.Length ? pages[index] : null) ?? NewPage(index);
    }

    private static Page NewPage(uint index) {
        lock (Registry.Growing) {
            Page?[] pages = Registry.Pages;
            if (pages.Length == 0) _ = new Sweeper();
            if (index >= pages.Length) Array.Resize(ref pages, 2 * (int)index + 1);
            Page page = pages[index] ??= new Page();
            Registry.Pages = pages;
            return page;
        }
    }

    private static void Sweep() {
        static long Last(GCKind kind) => GC.GetGCMemoryInfo(kind).Index;
        lock (Registry.Sweeping) {
            long full = Math.Max(Last(GCKind.FullBlocking), Last(GCKind.Background));
            bool isFull = full != Registry.LastFullCollection;
            foreach (Page? page in Registry.Pages) {
                if (page is not null && (page.HasYoung || isFull)) Sweep(page);
            }
            Registry.LastFullCollection = full;
        }
    }

    private static void Sweep(Page page) {
        page.HasYoung = false;
        Interlocked.MemoryBarrier();
        foreach (ref Watch watch in page.Watches.AsSpan()) {
            uint version = Volatile.Read(ref watch.Version);
            if (version % 2 == 0) continue;
            if (watch.Wrapper.Target is object wrapper) {
                if (GC.GetGeneration(wrapper) < GC.MaxGeneration) page.HasYoung = true;
                continue;
            }
            // It may have been disposed since, and even have given its slot to another.
            uint found = Interlocked.CompareExchange(ref watch.Version, version + 1, version);
            if (found == version) discard(watch.Handle);
        }
    }

    /// <summary>Each live wrapper whose object leads to a peer, with its number in the survey.</summary>
    private static void EachLead(Action<object, uint> visit) {
        foreach (Page? page in Registry.Pages) {
            foreach (ref Watch watch in (page?.Watches).AsSpan()) {
                uint version = Volatile.Read(ref watch.Version);
                uint number = version % 2 == 0 ? 0 : lead(watch.Handle);
                if (number == 0 || watch.Wrapper.Target is not object wrapper) continue;
                if (Volatile.Read(ref watch.Version) == version) visit(wrapper, number);
            }
        }
    }

    private static void Collect() {
        GC.Collect();
        Sweep();
        settle(GC.GetTotalMemory(false));
    }
}
