using System.Runtime.CompilerServices;
using CHandles;
using static CHandles.Functions;
using static Check;

namespace Tests.c_handles;

public class CSharpTest {
    public CSharpTest() => Collected();

    /// <summary>Collects, and gives a letter for each handle freed since the last time.</summary>
    private static string Collected() => CollectLog(DbFreed);

    private static void AwaitFreed(string expected) => AwaitLog(DbFreed, expected);

    public void AHandleIsAClassThatFreesItself() {
        [MethodImpl(MethodImplOptions.NoInlining)]
        static void Use() {
            var database = new Db("books");
            Equal((database.Name(), DbName(database)), ("books", "books"));
            Elements(database.Data(), [.. "books\0"u8]);
        }
        Use();
        AwaitFreed("d");
        IsTrue(typeof(Db).GetConstructor([typeof(Db)]) is null);
    }

    public void ACreatorThatFails() {
        Equal(DbNew(""), null);
        Raises<NativeException>("db_new returned null", () => new Db(""));
    }

    public void AHandleThatComesThroughAPointerIsOwned() {
        [MethodImpl(MethodImplOptions.NoInlining)]
        static void Use() {
            Db? database = null;
            Equal(DbOpen("books", ref database), 0);
            Equal(database!.Name(), "books");
        }
        Use();
        AwaitFreed("d");
    }

    public void FreeingByHandFreesOnce() {
        [MethodImpl(MethodImplOptions.NoInlining)]
        static void Use() {
            var database = new Db("books");
            DbFree(database);
            Raises<ObjectDisposedException>("was destroyed by db_free", () => DbFree(database));
        }
        Use();
        Equal(Collected(), "d");
    }

    public void AChildKeepsItsOwnerAndGoesFirst() {
        [MethodImpl(MethodImplOptions.NoInlining)]
        static DbCursor Open() => new(new Db("books"));
        [MethodImpl(MethodImplOptions.NoInlining)]
        static void Use() {
            DbCursor cursor = Open();
            Equal((Collected(), cursor.Next(), cursor.Next()), ("", 1, 2));
        }
        Use();
        AwaitFreed("cd");
    }

    public void EndingAnOwnerEndsItsChildrenFirst() {
        foreach (var end in new Action<Db>[] { database => database.Dispose(), DbFree }) {
            var database = new Db("books");
            DbCursor cursor = DbCursorOpen(database)!;
            end(database);
            Equal(DbFreed(), "cd");
            Raises<ObjectDisposedException>("closed", () => cursor.Next());
        }
    }
}
