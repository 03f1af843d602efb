import gc

import pytest


@pytest.fixture
def database(m):
    out = m.Ref()
    assert m.sqlite3_open(":memory:", out) == m.SQLITE_OK
    return out.value


def prepare(m, database, sql):
    statement = m.Ref()
    assert m.sqlite3_prepare_v2(database, sql, statement, m.Ref()) == m.SQLITE_OK
    return statement.value


def test_a_query_steps_through_its_rows(m, database):
    query = prepare(m, database, "values (1, 'één', 0.5), (?, null, 2) ")
    assert query.bind_int64(1, 2**40) == m.SQLITE_OK
    rows = []
    while query.step() == m.SQLITE_ROW:
        rows.append((query.column_int64(0), query.column_text(1), query.column_double(2)))
    assert rows == [(1, "één", 0.5), (2**40, None, 2.0)]


def test_the_tail_and_errors(m, database):
    statement, tail = m.Ref(), m.Ref()
    assert database.prepare_v2("select 1; " + "nonsense", statement, tail) == m.SQLITE_OK
    assert database.prepare_v2(tail.value, statement, tail) == m.SQLITE_ERROR
    assert statement.value is None and "nonsense" in database.errmsg()


def test_everything_is_freed_in_order(m):
    gc.collect()
    before, out = m.sqlite3_memory_used(), m.Ref()
    m.sqlite3_open(":memory:", out)
    query = prepare(m, out.value, "select 7")
    del out
    assert (query.step(), query.column_int(0)) == (m.SQLITE_ROW, 7)
    del query
    assert m.sqlite3_memory_used() == before


def test_finalizing_twice_raises(m, database):
    query = prepare(m, database, "select 1")
    assert m.sqlite3_finalize(query) == m.SQLITE_OK
    with pytest.raises(ValueError, match="destroyed by sqlite3_finalize"):
        m.sqlite3_finalize(query)
    assert m.sqlite3_close(database) == m.SQLITE_OK


def test_exec_calls_back_for_each_row(m, database):
    def collect(values, names):
        rows.append(dict(zip(names, values, strict=True)))
        return len(rows) == 2

    rows, sql = [], "select 1 as a, null as b union all values (2, 'één'), (3, 3)"
    assert database.exec(sql, collect, m.Ref()) == m.SQLITE_ABORT
    assert rows == [{"a": "1", "b": None}, {"a": "2", "b": "één"}]
    assert database.exec(sql, None, m.Ref()) == m.SQLITE_OK


def test_a_callbacks_exception_waits_for_exec_to_return(m, database):
    def fail(values, names):
        raise LookupError(values)

    with pytest.raises(LookupError, match="'1'"):
        database.exec("values (1), (2); create table t(x)", fail, m.Ref())
    assert database.exec("select * from t", None, m.Ref()) == m.SQLITE_OK


def test_a_database_keeps_its_hook(m, database):
    changes = []
    database.update_hook(lambda operation, schema, table, row: changes.append((table, row)))
    gc.collect()
    database.exec("create table t(x); insert into t values (5)", None, m.Ref())
    assert changes == [("t", 1)]
