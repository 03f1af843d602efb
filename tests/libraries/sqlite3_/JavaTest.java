package tests.sqlite3_;

import static tests.Check.*;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import sqlite3_.*;

public class JavaTest {
    private static sqlite3 open() {
        var out = new Ref<sqlite3>();
        equal(Functions.sqlite3Open(":memory:", out), Functions.SQLITE_OK);
        return out.get();
    }

    private static sqlite3_stmt prepare(sqlite3 database, String sql) {
        var statement = new Ref<sqlite3_stmt>();
        equal(
            Functions.sqlite3PrepareV2(database, sql, statement, new Ref<>()), Functions.SQLITE_OK);
        return statement.get();
    }

    public void aQueryStepsThroughItsRows() {
        record Row(long number, String text, double real) {}
        try (var database = open();
            var query = prepare(database, "values (1, 'één', 0.5), (?, null, 2) ")) {
            equal(query.bindInt64(1, 1L << 40), Functions.SQLITE_OK);
            var rows = new ArrayList<Row>();
            while (query.step() == Functions.SQLITE_ROW) {
                rows.add(new Row(query.columnInt64(0), query.columnText(1), query.columnDouble(2)));
            }
            equal(rows, List.of(new Row(1, "één", 0.5), new Row(1L << 40, null, 2)));
        }
    }

    public void theTailAndErrors() {
        try (var database = open()) {
            var statement = new Ref<sqlite3_stmt>();
            var tail = new Ref<String>();
            equal(database.prepareV2("select 1; nonsense", statement, tail), Functions.SQLITE_OK);
            equal(tail.get(), " nonsense");
            equal(database.prepareV2(tail.get(), statement, tail), Functions.SQLITE_ERROR);
            equal(statement.get(), null);
            isTrue(database.errmsg().contains("nonsense"));
        }
    }

    public void everythingIsFreedInOrder() {
        long before = Functions.sqlite3MemoryUsed();
        var query = prepare(open(), "select 7");
        collect();
        isTrue(Functions.sqlite3MemoryUsed() > before);
        equal(query.step(), Functions.SQLITE_ROW);
        equal(query.columnInt(0), 7);
        query = null;
        eventually(() -> Functions.sqlite3MemoryUsed() == before);
    }

    public void finalizingTwiceThrows() {
        try (var database = open(); var query = prepare(database, "select 1")) {
            equal(Functions.sqlite3Finalize(query), Functions.SQLITE_OK);
            raises(IllegalStateException.class, "destroyed by sqlite3_finalize",
                () -> Functions.sqlite3Finalize(query));
            equal(Functions.sqlite3Close(database), Functions.SQLITE_OK);
        }
    }

    public void execCallsBackForEachRow() {
        var rows = new ArrayList<String>();
        try (var database = open()) {
            String sql = "select 1 as a, null as b union all values (2, 'één'), (3, 3)";
            int status = database.exec(sql, (values, names) -> {
                rows.add(Arrays.toString(names) + Arrays.toString(values));
                return rows.size() - 1;
            }, new Ref<>());
            equal(status, Functions.SQLITE_ABORT);
            raises(ArithmeticException.class, "/ by zero",
                () -> database.exec(sql, (values, names) -> 1 / (names.length - 2), new Ref<>()));
        }
        equal(rows, List.of("[a, b][1, null]", "[a, b][2, één]"));
    }
}
