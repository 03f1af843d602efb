using System.IO.Compression;
using Zlib;
using static Check;
using static Zlib.Functions;

namespace Tests.zlib_;

public class CSharpTest {
    private static readonly byte[] Data =
        [.. Enumerable.Repeat<byte[]>([.. "bindings \0"u8, 0xff], 1000).SelectMany(each => each)];

    private static byte[] ReadAll(Stream stream) {
        using var copy = new MemoryStream();
        using (stream) stream.CopyTo(copy);
        return copy.ToArray();
    }

    public void CompressAndRestore() {
        var packed = new byte[CompressBound((ulong)Data.Length)];
        ulong length = 0;
        Equal(Compress(packed, ref length, Data), ZOk);
        packed = packed[..(int)length];
        var unpacker = new ZLibStream(new MemoryStream(packed), CompressionMode.Decompress);
        Elements(ReadAll(unpacker), Data);
        var restored = new byte[Data.Length];
        Equal(Uncompress(restored, ref length, packed), ZOk);
        Elements(restored, Data);
        Equal(length, (ulong)Data.Length);
    }

    public void ASmallBufferIsNotOverrun() {
        var packed = new MemoryStream();
        using (var packer = new ZLibStream(packed, CompressionMode.Compress)) packer.Write(Data);
        var room = new byte[20];
        ulong length = 1_000_000;
        Equal(Uncompress(room.AsSpan(0, 10), ref length, packed.ToArray()), ZBufError);
        Elements(room[10..], new byte[10]);
    }

    public void ChecksumsAndConstants() {
        Equal(Crc32(0, Data), 0x9e284792u);
        Equal(ZlibVersion(), ZlibVersion_);
    }

    public void AFileClosesItself() {
        string path = Path.GetTempFileName();
        try {
            using (GzFile file = Gzopen(path, "wb")!) Equal(file.Write(Data), Data.Length);
            var unpacker = new GZipStream(File.OpenRead(path), CompressionMode.Decompress);
            Elements(ReadAll(unpacker), Data);
        } finally {
            File.Delete(path);
        }
    }
}
