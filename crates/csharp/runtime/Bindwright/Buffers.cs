namespace Bindwright;

using System;
using System.Buffers;
using System.Collections.Generic;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using Wrapper = global::bw_module.NativeObject;

/// <summary>Spans that a call reads and writes, and the arrays that it gives.</summary>
internal static unsafe partial class Bw {
    /// <summary>What to fix. Unlike a span itself, it gives null only for one of nothing.</summary>
    [MethodImpl(Inline)]
    public static ref T First<T>(ReadOnlySpan<T> span) => ref MemoryMarshal.GetReference(span);

    /// <summary>A span of nothing is only empty, where the library takes no null.</summary>
    [MethodImpl(Inline)]
    public static void* NotNull(void* data) => data != null ? data : closed;

    /// <summary>A handle, which the call frees.</summary>
    public static Handle* Lend<T>(Memory<T> memory, bool isNullable) {
        if (isNullable && memory.Equals(default(Memory<T>))) return null;
        MemoryHandle pinned = memory.Pin();
        return lend(NotNull(pinned.Pointer), GCHandle.ToIntPtr(GCHandle.Alloc(pinned)), &GiveBack);
    }

    [UnmanagedCallersOnly]
    private static void GiveBack(nint token) {
        var loan = GCHandle.FromIntPtr(token);
        ((MemoryHandle)loan.Target!).Dispose();
        loan.Free();
    }

    public static ReadOnlySpan<nint> Handles(Wrapper[]? objects) =>
        objects is null ? default : Array.ConvertAll(objects, each => (nint)Of(each));

    /// <summary>Copies a slice and releases it.</summary>
    public static T[]? Copy<T>(Slice* slice)
        where T : unmanaged {
        try {
            return Copy<T>(slice->Data, (long)slice->Size);
        } finally {
            Release(slice);
        }
    }

    public static T[]? Copy<T>(void* data, long count)
        where T : unmanaged => data == null ? null : View<T>(data, count).ToArray();

    public static Span<T> View<T>(void* data, long count)
        where T : unmanaged => data == null ? default : new(data, checked((int)count));

    public static T[]? Wrap<T>(Slice* slice)
        where T : Wrapper {
        nint[]? handles = Copy<nint>(slice);
        return handles is null ? null : Array.ConvertAll(handles, each => (T)Wrap((Handle*)each)!);
    }

    /// <summary>The text in a variant, which must stay where it is for the call.</summary>
    public sealed class Pins {
        private readonly List<byte[]> texts = [];

        public void Put(Slice* slice, string? text, string name) {
            ArgumentNullException.ThrowIfNull(text, name);
            ReadOnlySpan<byte> encoded = Encode(text, stackalloc byte[Room], name);
            byte[] pinned = GC.AllocateUninitializedArray<byte>(encoded.Length, pinned: true);
            encoded.CopyTo(pinned);
            texts.Add(pinned);
            void* data = Unsafe.AsPointer(ref First<byte>(pinned));
            *slice = new() { Data = data, Size = (nuint)pinned.Length };
        }
    }

    public static bool AreEqual<T>(ReadOnlySpan<T> a, ReadOnlySpan<T> b) =>
        a.SequenceEqual(b, null);

    public static int Hash<T>(ReadOnlySpan<T> elements) {
        var hash = new HashCode();
        foreach (T each in elements) hash.Add(each);
        return hash.ToHashCode();
    }

    public static string Describe<T>(ReadOnlySpan<T> elements) =>
        $"[{string.Join(", ", elements.ToArray())}]";
}
