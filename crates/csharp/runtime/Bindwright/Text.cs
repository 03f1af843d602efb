namespace Bindwright;

using System;
using System.Buffers;
using System.Text;
using System.Text.Unicode;

/// <summary>Text, and the slices that it comes back in.</summary>
internal static unsafe partial class Bw {
    /// <summary>How many bytes of each text a call has room for on its stack.</summary>
    public const int Room = 256;

    /// <summary>
    /// A byte that is not ASCII stands as this plus its value, which no text has.
    /// </summary>
    private const int EscapedBytes = 0xdc00;

    private static readonly UTF8Encoding Strict = new(false, throwOnInvalidBytes: true);

#pragma warning disable CS0649 // The library fills it.
    /// <summary>A <c>bw_slice</c>.</summary>
    public struct Slice {
        public void* Data;
        public nuint Size;
        public delegate* unmanaged<Slice*, void> Release;
        public fixed long Storage[6];
    }

    /// <summary>Encodes text, with a NUL after its end.</summary>
    public static ReadOnlySpan<byte> Encode(string? text, Span<byte> room, string name) {
        if (text is null) return default;
        if (text.Length > (room.Length - 1) / 3) {
            int size = Encoding.UTF8.GetByteCount(text) + 1;
            if (size > room.Length) room = GC.AllocateUninitializedArray<byte>(size);
        }
        if (Utf8.FromUtf16(text, room, out _, out int written, false) != OperationStatus.Done) {
            throw new ArgumentException("It has half of a surrogate pair.", name);
        }
        room[written] = 0;
        return room[..written];
    }

    /// <summary>Copies bytes, with a NUL after their end.</summary>
    public static ReadOnlySpan<byte> Encode(ReadOnlySpan<byte> text, Span<byte> room, string _) {
        if (text.Length >= room.Length) room = GC.AllocateUninitializedArray<byte>(text.Length + 1);
        text.CopyTo(room);
        room[text.Length] = 0;
        return room[..text.Length];
    }

    public static ReadOnlySpan<byte> Encode(byte[]? text, Span<byte> room, string name) =>
        text is null ? default : Encode(text.AsSpan(), room, name);

    private static void Release(Slice* slice) {
        if (slice->Release != null) slice->Release(slice);
    }

    /// <summary>Copies a slice and releases it.</summary>
    public static string? Decode(Slice* slice, string label) {
        try {
            return Decode(slice->Data, (long)slice->Size, label);
        } finally {
            Release(slice);
        }
    }

    public static string? Decode(void* data, long size, string label) {
        try {
            return data == null ? null : Strict.GetString((byte*)data, checked((int)size));
        } catch (DecoderFallbackException cause) {
            string name = label.Split(' ')[0];
            string problem = $"{name} gave text that is not UTF-8, and needs the `bytes` hint";
            throw new global::bw_module.NativeException(problem, cause);
        }
    }

    public static long FromChar(char value, string name) =>
        value < 0x80 || value >> 7 == (EscapedBytes + 0x80) >> 7
            ? (sbyte)value
            : throw new ArgumentOutOfRangeException(name, "It must be a character of one byte.");

    public static char ToChar(int bits) =>
        (char)((sbyte)bits < 0 ? EscapedBytes + (byte)bits : bits);
}
