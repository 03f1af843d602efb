package tests.c_handles;

import static java.nio.charset.StandardCharsets.UTF_8;
import static tests.Check.*;

import c_handles.*;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

public class JavaTest {
    public JavaTest() {
        Functions.dbFreed();
    }

    private static void awaitDestroyed(String expected) {
        awaitLog(Functions::dbFreed, expected);
    }

    public void aHandleIsAClassThatFreesItself() {
        var database = new db("books");
        equal(database.name(), "books");
        equal(Functions.dbName(database), "books");
        equal(database.data(), "books\0".getBytes(UTF_8));
        isTrue(Stream.of(db.class.getConstructors())
                .noneMatch(each -> each.getParameterTypes()[0] == db.class));
        database = null;
        awaitDestroyed("d");
    }

    public void aCreatorThatFails() {
        equal(Functions.dbNew(""), null);
        raises(NativeException.class, "db_new returned null", () -> new db(""));
    }

    public void aHandleThatComesThroughAPointerIsOwned() {
        var out = new Ref<db>();
        equal(Functions.dbOpen("books", out), 0);
        equal(out.get().name(), "books");
        out = null;
        awaitDestroyed("d");
    }

    public void freeingByHandFreesOnce() {
        try (var database = new db("books")) {
            Functions.dbFree(database);
            raises(IllegalStateException.class, "was destroyed by db_free",
                () -> Functions.dbFree(database));
        }
        awaitDestroyed("d");
    }

    public void aChildKeepsItsOwnerAndGoesFirst() {
        var cursor = new db_cursor(new db("books"));
        awaitDestroyed("");
        equal(List.of(cursor.next(), cursor.next()), List.of(1, 2));
        cursor = null;
        awaitDestroyed("cd");
    }

    public void endingAnOwnerEndsItsChildrenFirst() {
        for (var end : List.<Consumer<db>>of(db::close, Functions::dbFree)) {
            var database = new db("books");
            var cursor = Functions.dbCursorOpen(database);
            end.accept(database);
            equal(Functions.dbFreed(), "cd");
            raises(IllegalStateException.class, "closed", cursor::next);
        }
    }
}
