namespace Bindwright;

using System;
using System.Runtime.CompilerServices;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;
using System.Text;
using Wrapper = global::bw_module.NativeObject;

/// <summary>Within an upcall: its object, its arguments, its result and its failure.</summary>
internal static unsafe partial class Bw {
    /// <summary>As <c>bw_loan</c>.</summary>
    public enum Loan : long { Lent, Copied, Owned, Shared, Callback }

    /// <summary>As <c>bw_handing</c>.</summary>
    public enum Handing : long { Copied, Kept, Moved, Shared }

    private const uint MayBeNull = 1;

    private sealed class AbsentException : Exception;

    /// <summary>It needs no cast, since a peer lasts as long as the object that calls it.</summary>
    [MethodImpl(Inline)]
    public static T Self<T>(nint context)
        where T : class => Unsafe.As<T>(GCHandle.FromIntPtr(context).Target ?? Absent());

    private static object Absent() => throw new AbsentException();

    /// <summary>A handle for an argument.</summary>
    public static Handle* Receive(void* address, int type, Loan loan, bool isConst, void* share) =>
        receive(address, type, loan, isConst ? 1 : 0, share);

    /// <summary>The same as one of the library's exceptions.</summary>
    public static Exception? AsException(Handle* handle, string name) =>
        handle == null ? null : MakeException(handle->Type, name, Hold(handle));

    /// <summary>Copies of plain objects.</summary>
    public static T[]? Objects<T>(void* data, long count, int type)
        where T : Wrapper {
        Slice slice = new() { Data = data, Size = (nuint)count };
        spread(&slice, type);
        return Wrap<T>(&slice);
    }

    public static string?[] Texts(void* data, long count, string label) {
        var texts = new string?[data == null ? 0 : count];
        for (int i = 0; i < texts.Length; i++) {
            byte* text = ((byte**)data)[i];
            int size = MemoryMarshal.CreateReadOnlySpanFromNullTerminated(text).Length;
            texts[i] = Decode(text, size, label);
        }
        return texts;
    }

    /// <summary>Encodes a string or bytes. Null has no address.</summary>
    private static ReadOnlySpan<byte> EncodeResult(
        object? text, Span<byte> room, bool isNullable, string label) => text switch {
            byte[] bytes => Encode(bytes, room, label),
            null when !isNullable => throw Refusal(Kind.IsNull, OfResult, [label], "is null"),
            _ => Encode((string?)text, room, label),
        };

    public static void ReplyText(void* to, object? text, string label) {
        ReadOnlySpan<byte> bytes = EncodeResult(text, stackalloc byte[Room], false, label);
        fixed (byte* data = &First(bytes)) Reply(to, data, (nuint)bytes.Length);
    }

    /// <summary>A copy, which the peer keeps.</summary>
    public static void* StoreText(object? text, bool isNullable, bool isCString, string label) {
        ReadOnlySpan<byte> bytes = EncodeResult(text, stackalloc byte[Room], isNullable, label);
        Error* error = null;
        fixed (byte* data = &First(bytes)) {
            void* stored = store_text(data, (nuint)bytes.Length, isCString ? 1 : 0, &error);
            return error == null ? stored : throw Failure(error, label);
        }
    }

    public static void HandBack(
        void* to, Wrapper? result, int type, Handing how, bool mutates, bool isNullable, string label) {
        Error* error = null;
        long mode = (mutates ? Mutates : 0) | (isNullable ? MayBeNull : 0);
        hand_back(to, Of(result), type, how, mode, &error);
        Fence(result);
        if (error != null) throw Failure(error, label);
    }

    /// <summary>Hands an exception to the library. .NET would end if it left the upcall.</summary>
    public static void Fail(Exception cause) {
        byte[] message = Encoding.UTF8.GetBytes(Describe(cause));
        nint token = cause is AbsentException
            ? 0
            : GCHandle.ToIntPtr(GCHandle.Alloc(ExceptionDispatchInfo.Capture(cause)));
        fixed (byte* text = message) fail(token, text, (nuint)message.Length);
    }

    private static string Describe(Exception cause) {
        try {
            return $"{cause.GetType()}: {cause.Message}";
        } catch (Exception) {
            return cause.GetType().ToString();
        }
    }

    [DllImport(Library, EntryPoint = Prefix + "receive")]
    private static extern Handle* receive(void* address, long type, Loan loan, long isConst, void* share);

    [DllImport(Library, EntryPoint = Prefix + "expire")]
    public static extern void Expire();

    [DllImport(Library, EntryPoint = Prefix + "spread")]
    private static extern void spread(Slice* slice, long type);

    [DllImport(Library, EntryPoint = Prefix + "reply")]
    public static extern void Reply(void* to, void* data, nuint size);

    [DllImport(Library, EntryPoint = Prefix + "store_text")]
    private static extern void* store_text(byte* data, nuint size, long isCString, Error** error);

    [DllImport(Library, EntryPoint = Prefix + "hand_back")]
    private static extern void hand_back(
        void* to, Handle* handle, long type, Handing how, long mode, Error** error);

    [DllImport(Library, EntryPoint = Prefix + "fail")]
    private static extern void fail(nint token, byte* message, nuint size);
}
