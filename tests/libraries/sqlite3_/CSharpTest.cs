using System.Runtime.CompilerServices;
using Sqlite3;
using static Check;
using static Sqlite3.Functions;
using Database = Sqlite3.Sqlite3;

namespace Tests.sqlite3_;

public class CSharpTest {
    private static Database Open() {
        Database? database = null;
        Equal(Sqlite3Open(":memory:", ref database), SqliteOk);
        return database!;
    }

    private static Sqlite3Stmt Prepare(Database database, string sql) {
        Sqlite3Stmt? statement = null;
        string? tail = null;
        Equal(Sqlite3PrepareV2(database, sql, ref statement, ref tail), SqliteOk);
        return statement!;
    }

    public void AQueryStepsThroughItsRows() {
        using Database database = Open();
        using Sqlite3Stmt query = Prepare(database, "values (1, 'één', 0.5), (?, null, 2) ");
        Equal(query.BindInt64(1, 1L << 40), SqliteOk);
        List<(long, string?, double)> rows = [];
        while (query.Step() == SqliteRow) {
            rows.Add((query.ColumnInt64(0), query.ColumnText(1), query.ColumnDouble(2)));
        }
        Elements(rows, [(1, "één", 0.5), (1L << 40, null, 2)]);
    }

    public void TheTailAndErrors() {
        using Database database = Open();
        Sqlite3Stmt? statement = null;
        string? tail = null;
        Equal(database.PrepareV2("select 1; nonsense", ref statement, ref tail), SqliteOk);
        Equal(tail, " nonsense");
        Equal(database.PrepareV2(tail!, ref statement, ref tail), SqliteError);
        IsTrue(statement is null && database.Errmsg()!.Contains("nonsense"));
    }

    public void EverythingIsFreedInOrder() {
        [MethodImpl(MethodImplOptions.NoInlining)]
        static Sqlite3Stmt Orphan() => Prepare(Open(), "select 7");
        [MethodImpl(MethodImplOptions.NoInlining)]
        static void Use() {
            Sqlite3Stmt query = Orphan();
            Collect();
            Equal((query.Step(), query.ColumnInt(0)), (SqliteRow, 7));
        }
        long before = Sqlite3MemoryUsed();
        Use();
        Eventually(() => Sqlite3MemoryUsed() == before);
    }

    public void FinalizingTwiceThrows() {
        using Database database = Open();
        using Sqlite3Stmt query = Prepare(database, "select 1");
        Equal(Sqlite3Finalize(query), SqliteOk);
        const string message = "destroyed by sqlite3_finalize";
        Raises<ObjectDisposedException>(message, () => Sqlite3Finalize(query));
        Equal(Sqlite3Close(database), SqliteOk);
    }

    public void ExecCallsBackForEachRow() {
        const string Sql = "select 1 as a, null as b union all values (2, 'één'), (3, 3)";
        using Database database = Open();
        List<(string?, string?)> rows = [];
        string? error = null;
        Equal(database.Exec(Sql, (values, names) => {
            rows.Add((names[1], values[1]));
            return rows.Count - 1;
        }, ref error), SqliteAbort);
        Elements(rows, [("b", null), ("b", "één")]);
        Raises<FormatException>("", () => database.Exec(Sql, (_, _) => int.Parse("x"), ref error));
    }
}
