"""The queries of tpch, in the calls that PySpark's and Snowpark's DataFrames share."""

from __future__ import annotations

import functools
import operator
from datetime import date, timedelta
from decimal import Decimal
from typing import Any

Context = Any
Frame = Any
Column = Any


def months_from(day: Column, first_day: date, months: int) -> Column:
    years, month = divmod(first_day.month - 1 + months, 12)
    end = first_day.replace(year=first_day.year + years, month=month + 1)
    return (day >= first_day) & (day < end)


def revenue(f: Any) -> Column:
    return f.col("l_extendedprice") * (1 - f.col("l_discount"))


def join(
    context: Context, frame: Frame, table: str | Frame, how: str = "inner", **keys: str
) -> Frame:
    """On the equality of each pair of `keys`."""
    col = context.functions.col
    other = context.frame(table) if isinstance(table, str) else table
    equal = functools.reduce(
        operator.and_, (col(left) == col(right) for left, right in keys.items())
    )
    return frame.join(other, equal, how)


def rows_where(context: Context, table: str, **values: Any) -> Frame:
    frame = context.frame(table)
    for column, value in values.items():
        frame = frame.filter(context.functions.col(column) == value)
    return frame


def nations_as(context: Context, role: str) -> Frame:
    """With its columns renamed, so that a query can join it twice."""
    col = context.functions.col
    return context.frame("nation").select(
        col("n_nationkey").alias(f"{role}_key"), col("n_name").alias(role)
    )


def nations_of(context: Context, region: str) -> Frame:
    regions = rows_where(context, "region", r_name=region)
    return join(context, context.frame("nation"), regions, n_regionkey="r_regionkey")


def suppliers_of(context: Context, nation: str) -> Frame:
    nations = rows_where(context, "nation", n_name=nation)
    return join(context, context.frame("supplier"), nations, s_nationkey="n_nationkey")


def lines_shipped(context: Context, first_day: date, months: int) -> Frame:
    shipped = context.functions.col("l_shipdate")
    return context.frame("lineitem").filter(months_from(shipped, first_day, months))


def orders_placed(context: Context, first_day: date, months: int) -> Frame:
    placed = context.functions.col("o_orderdate")
    return context.frame("orders").filter(months_from(placed, first_day, months))


def with_customers(context: Context, orders: Frame) -> Frame:
    """Each line of these orders, with its order and its customer."""
    frame = join(context, context.frame("customer"), orders, c_custkey="o_custkey")
    return join(context, frame, "lineitem", o_orderkey="l_orderkey")


def q1(context: Context, days: int) -> Frame:
    f = context.functions
    return (
        context.frame("lineitem")
        .filter(f.col("l_shipdate") <= date(1998, 12, 1) - timedelta(days))
        .groupBy("l_returnflag", "l_linestatus")
        .agg(
            f.sum("l_quantity").alias("quantity"),
            f.sum("l_extendedprice").alias("list_price"),
            f.sum(revenue(f)).alias("revenue"),
            f.sum(revenue(f) * (1 + f.col("l_tax"))).alias("revenue_with_tax"),
            f.avg("l_quantity").alias("mean_quantity"),
            f.avg("l_extendedprice").alias("mean_list_price"),
            f.avg("l_discount").alias("mean_discount"),
            f.count(f.lit(1)).alias("line_count"),
        )
        .orderBy("l_returnflag", "l_linestatus")
    )


def q2(context: Context, size: int, metal: str, region: str) -> Frame:
    f = context.functions
    parts = rows_where(context, "part", p_size=size).filter(f.col("p_type").like(f"%{metal}"))
    offers = join(context, parts, "partsupp", p_partkey="ps_partkey")
    offers = join(context, offers, "supplier", ps_suppkey="s_suppkey")
    offers = join(context, offers, nations_of(context, region), s_nationkey="n_nationkey")
    return (
        offers.withColumn(
            "least", f.min("ps_supplycost").over(context.window.partitionBy("p_partkey"))
        )
        .filter(f.col("ps_supplycost") == f.col("least"))
        .select(
            "s_acctbal",
            "s_name",
            "n_name",
            "p_partkey",
            "p_mfgr",
            "s_address",
            "s_phone",
            "s_comment",
        )
        .orderBy(f.col("s_acctbal").desc(), "n_name", "s_name", "p_partkey")
        .limit(100)
    )


def q3(context: Context, segment: str, day: date) -> Frame:
    f = context.functions
    return (
        with_customers(context, context.frame("orders").filter(f.col("o_orderdate") < day))
        .filter((f.col("c_mktsegment") == segment) & (f.col("l_shipdate") > day))
        .groupBy("l_orderkey", "o_orderdate", "o_shippriority")
        .agg(f.sum(revenue(f)).alias("waiting_revenue"))
        .select("l_orderkey", "waiting_revenue", "o_orderdate", "o_shippriority")
        .orderBy(f.col("waiting_revenue").desc(), "o_orderdate")
        .limit(10)
    )


def q4(context: Context, first_day: date) -> Frame:
    f = context.functions
    late = context.frame("lineitem").filter(f.col("l_receiptdate") > f.col("l_commitdate"))
    return (
        join(
            context, orders_placed(context, first_day, 3), late, "leftsemi", o_orderkey="l_orderkey"
        )
        .groupBy("o_orderpriority")
        .agg(f.count(f.lit(1)).alias("late_orders"))
        .orderBy("o_orderpriority")
    )


def q5(context: Context, region: str, first_day: date) -> Frame:
    f = context.functions
    lines = with_customers(context, orders_placed(context, first_day, 12))
    lines = join(context, lines, "supplier", l_suppkey="s_suppkey", c_nationkey="s_nationkey")
    return (
        join(context, lines, nations_of(context, region), s_nationkey="n_nationkey")
        .groupBy("n_name")
        .agg(f.sum(revenue(f)).alias("domestic_revenue"))
        .orderBy(f.col("domestic_revenue").desc())
    )


def q6(context: Context, first_day: date, discount: Decimal, quantity: int) -> Frame:
    f, cent = context.functions, Decimal("0.01")
    return (
        lines_shipped(context, first_day, 12)
        .filter(f.col("l_discount").between(discount - cent, discount + cent))
        .filter(f.col("l_quantity") < quantity)
        .agg(f.sum(f.col("l_extendedprice") * f.col("l_discount")).alias("given_away"))
    )


def q7(context: Context, nation: str, partner: str) -> Frame:
    f = context.functions
    exporter, importer = f.col("exporter"), f.col("importer")
    lines = lines_shipped(context, date(1995, 1, 1), 24)
    lines = join(context, context.frame("supplier"), lines, s_suppkey="l_suppkey")
    lines = join(context, lines, "orders", l_orderkey="o_orderkey")
    lines = join(context, lines, "customer", o_custkey="c_custkey")
    lines = join(context, lines, nations_as(context, "exporter"), s_nationkey="exporter_key")
    lines = join(context, lines, nations_as(context, "importer"), c_nationkey="importer_key")
    return (
        lines.filter(
            ((exporter == nation) & (importer == partner))
            | ((exporter == partner) & (importer == nation))
        )
        .withColumn("ship_year", f.year("l_shipdate"))
        .groupBy("exporter", "importer", "ship_year")
        .agg(f.sum(revenue(f)).alias("revenue"))
        .orderBy("exporter", "importer", "ship_year")
    )


def q8(context: Context, nation: str, region: str, part_type: str) -> Frame:
    f = context.functions
    lines = join(
        context, rows_where(context, "part", p_type=part_type), "lineitem", p_partkey="l_partkey"
    )
    lines = join(context, lines, "supplier", l_suppkey="s_suppkey")
    lines = join(
        context, lines, orders_placed(context, date(1995, 1, 1), 24), l_orderkey="o_orderkey"
    )
    lines = join(context, lines, "customer", o_custkey="c_custkey")
    lines = join(context, lines, nations_of(context, region), c_nationkey="n_nationkey")
    lines = join(context, lines, nations_as(context, "exporter"), s_nationkey="exporter_key")
    own = f.when(f.col("exporter") == nation, revenue(f)).otherwise(0)
    return (
        lines.withColumn("order_year", f.year("o_orderdate"))
        .groupBy("order_year")
        .agg((f.sum(own) / f.sum(revenue(f))).alias("nation_share"))
        .orderBy("order_year")
    )


def q9(context: Context, color: str) -> Frame:
    f = context.functions
    parts = context.frame("part").filter(f.col("p_name").like(f"%{color}%"))
    lines = join(context, parts, "lineitem", p_partkey="l_partkey")
    lines = join(context, lines, "supplier", l_suppkey="s_suppkey")
    lines = join(context, lines, "partsupp", l_partkey="ps_partkey", l_suppkey="ps_suppkey")
    lines = join(context, lines, "orders", l_orderkey="o_orderkey")
    return (
        join(context, lines, nations_as(context, "exporter"), s_nationkey="exporter_key")
        .withColumn("order_year", f.year("o_orderdate"))
        .groupBy("exporter", "order_year")
        .agg(f.sum(revenue(f) - f.col("ps_supplycost") * f.col("l_quantity")).alias("profit"))
        .orderBy("exporter", f.col("order_year").desc())
    )


def q10(context: Context, first_day: date) -> Frame:
    f = context.functions
    lines = with_customers(context, orders_placed(context, first_day, 3))
    who, more = (
        ["c_custkey", "c_name"],
        ["c_acctbal", "n_name", "c_address", "c_phone", "c_comment"],
    )
    return (
        join(
            context, lines.filter(f.col("l_returnflag") == "R"), "nation", c_nationkey="n_nationkey"
        )
        .groupBy(*who, *more)
        .agg(f.sum(revenue(f)).alias("returned_revenue"))
        .select(*who, "returned_revenue", *more)
        .orderBy(f.col("returned_revenue").desc())
        .limit(20)
    )


def q11(context: Context, nation: str, fraction: Decimal) -> Frame:
    f = context.functions
    stock = join(
        context, context.frame("partsupp"), suppliers_of(context, nation), ps_suppkey="s_suppkey"
    )
    value = f.sum(f.col("ps_supplycost") * f.col("ps_availqty"))
    return (
        stock.groupBy("ps_partkey")
        .agg(value.alias("stock_value"))
        .crossJoin(stock.agg((value * f.lit(fraction)).alias("least")))
        .filter(f.col("stock_value") > f.col("least"))
        .select("ps_partkey", "stock_value")
        .orderBy(f.col("stock_value").desc())
    )


def q12(context: Context, mode: str, other_mode: str, first_day: date) -> Frame:
    f = context.functions
    urgent = f.col("o_orderpriority").isin("1-URGENT", "2-HIGH")
    lines = (
        context.frame("lineitem")
        .filter(f.col("l_shipmode").isin(mode, other_mode))
        .filter(f.col("l_shipdate") < f.col("l_commitdate"))
        .filter(f.col("l_commitdate") < f.col("l_receiptdate"))
        .filter(months_from(f.col("l_receiptdate"), first_day, 12))
    )
    return (
        join(context, context.frame("orders"), lines, o_orderkey="l_orderkey")
        .groupBy("l_shipmode")
        .agg(
            f.sum(f.when(urgent, 1).otherwise(0)).alias("urgent_lines"),
            f.sum(f.when(~urgent, 1).otherwise(0)).alias("other_lines"),
        )
        .orderBy("l_shipmode")
    )


def q13(context: Context, adjective: str, noun: str) -> Frame:
    f = context.functions
    orders = context.frame("orders").filter(~f.col("o_comment").like(f"%{adjective}%{noun}%"))
    return (
        join(context, context.frame("customer"), orders, "left", c_custkey="o_custkey")
        .groupBy("c_custkey")
        .agg(f.count("o_orderkey").alias("orders_placed"))
        .groupBy("orders_placed")
        .agg(f.count(f.lit(1)).alias("customers"))
        .orderBy(f.col("customers").desc(), f.col("orders_placed").desc())
    )


def q14(context: Context, first_day: date) -> Frame:
    f = context.functions
    promoted = f.when(f.col("p_type").like("PROMO%"), revenue(f)).otherwise(0)
    lines = join(context, lines_shipped(context, first_day, 1), "part", l_partkey="p_partkey")
    return lines.agg((f.sum(promoted) * 100 / f.sum(revenue(f))).alias("promoted_percent"))


def q15(context: Context, first_day: date) -> Frame:
    f = context.functions
    sales = (
        lines_shipped(context, first_day, 3)
        .groupBy("l_suppkey")
        .agg(f.sum(revenue(f)).alias("revenue"))
    )
    best = join(context, sales, sales.agg(f.max("revenue").alias("most")), revenue="most")
    return (
        join(context, context.frame("supplier"), best, s_suppkey="l_suppkey")
        .select("s_suppkey", "s_name", "s_address", "s_phone", "revenue")
        .orderBy("s_suppkey")
    )


def q16(context: Context, brand: str, type_prefix: str, sizes: list[int]) -> Frame:
    f = context.functions
    blamed = context.frame("supplier").filter(f.col("s_comment").like("%Customer%Complaints%"))
    parts = context.frame("part").filter(
        f.col("p_size").isin(*sizes)
        & (f.col("p_brand") != brand)
        & ~f.col("p_type").like(f"{type_prefix}%")
    )
    offers = join(context, context.frame("partsupp"), parts, ps_partkey="p_partkey")
    return (
        join(context, offers, blamed, "leftanti", ps_suppkey="s_suppkey")
        .groupBy("p_brand", "p_type", "p_size")
        .agg(f.count_distinct("ps_suppkey").alias("suppliers"))
        .orderBy(f.col("suppliers").desc(), "p_brand", "p_type", "p_size")
    )


def q17(context: Context, brand: str, container: str) -> Frame:
    f = context.functions
    parts = rows_where(context, "part", p_brand=brand, p_container=container)
    return (
        join(context, context.frame("lineitem"), parts, l_partkey="p_partkey")
        .withColumn("usual", f.avg("l_quantity").over(context.window.partitionBy("p_partkey")))
        .filter(f.col("l_quantity") * 5 < f.col("usual"))
        .agg((f.sum("l_extendedprice") / 7).alias("yearly_sales"))
    )


def q18(context: Context, quantity: int) -> Frame:
    f = context.functions
    large = (
        context.frame("lineitem")
        .groupBy("l_orderkey")
        .agg(f.sum("l_quantity").alias("total"))
        .filter(f.col("total") > quantity)
        .select(f.col("l_orderkey").alias("large_key"))
    )
    orders = join(context, context.frame("orders"), large, "leftsemi", o_orderkey="large_key")
    return (
        with_customers(context, orders)
        .groupBy("c_name", "c_custkey", "o_orderkey", "o_orderdate", "o_totalprice")
        .agg(f.sum("l_quantity").alias("units"))
        .orderBy(f.col("o_totalprice").desc(), "o_orderdate")
        .limit(100)
    )


def q19(context: Context, **kinds: Any) -> Frame:
    f = context.functions

    def of_kind(kind: str, most_size: int, *containers: str) -> Column:
        least = kinds[f"{kind}_quantity"]
        return (
            (f.col("p_brand") == kinds[f"{kind}_brand"])
            & f.col("p_container").isin(*containers)
            & f.col("p_size").between(1, most_size)
            & f.col("l_quantity").between(least, least + 10)
        )

    lines = rows_where(context, "lineitem", l_shipinstruct="DELIVER IN PERSON")
    return (
        join(
            context,
            lines.filter(f.col("l_shipmode").isin("AIR", "AIR REG")),
            "part",
            l_partkey="p_partkey",
        )
        .filter(
            of_kind("small", 5, "SM BOX", "SM CASE", "SM PACK", "SM PKG")
            | of_kind("medium", 10, "MED BAG", "MED BOX", "MED PACK", "MED PKG")
            | of_kind("large", 15, "LG BOX", "LG CASE", "LG PACK", "LG PKG")
        )
        .agg(f.sum(revenue(f)).alias("revenue"))
    )


def q20(context: Context, color: str, first_day: date, nation: str) -> Frame:
    f = context.functions
    parts = context.frame("part").filter(f.col("p_name").like(f"{color}%"))
    sold = (
        lines_shipped(context, first_day, 12)
        .groupBy("l_partkey", "l_suppkey")
        .agg(f.sum("l_quantity").alias("sold"))
    )
    stock = join(context, context.frame("partsupp"), parts, "leftsemi", ps_partkey="p_partkey")
    stock = join(context, stock, sold, ps_partkey="l_partkey", ps_suppkey="l_suppkey")
    excess = stock.filter(f.col("ps_availqty") * 2 > f.col("sold"))
    return (
        join(context, suppliers_of(context, nation), excess, "leftsemi", s_suppkey="ps_suppkey")
        .select("s_name", "s_address")
        .orderBy("s_name")
    )


def q21(context: Context, nation: str) -> Frame:
    f = context.functions
    lines = context.frame("lineitem")
    late = lines.filter(f.col("l_receiptdate") > f.col("l_commitdate"))

    def beside(frame: Frame, others: Frame, how: str) -> Frame:
        keys = f.col("l_orderkey").alias("other_order"), f.col("l_suppkey").alias("other_supplier")
        by_another = (f.col("other_order") == f.col("l_orderkey")) & (
            f.col("other_supplier") != f.col("l_suppkey")
        )
        return frame.join(others.select(*keys), by_another, how)

    waiting = join(context, suppliers_of(context, nation), late, s_suppkey="l_suppkey")
    waiting = join(
        context, waiting, rows_where(context, "orders", o_orderstatus="F"), l_orderkey="o_orderkey"
    )
    return (
        beside(beside(waiting, lines, "leftsemi"), late, "leftanti")
        .groupBy("s_name")
        .agg(f.count(f.lit(1)).alias("late_lines"))
        .orderBy(f.col("late_lines").desc(), "s_name")
        .limit(100)
    )


def q22(context: Context, codes: list[str]) -> Frame:
    f = context.functions
    customers = (
        context.frame("customer")
        .withColumn("dial_code", f.substring("c_phone", 1, 2))
        .filter(f.col("dial_code").isin(*codes))
    )
    usual = customers.filter(f.col("c_acctbal") > 0).agg(f.avg("c_acctbal").alias("usual"))
    rich = customers.crossJoin(usual).filter(f.col("c_acctbal") > f.col("usual"))
    return (
        join(context, rich, "orders", "leftanti", c_custkey="o_custkey")
        .groupBy("dial_code")
        .agg(f.count(f.lit(1)).alias("customers"), f.sum("c_acctbal").alias("total_balance"))
        .orderBy("dial_code")
    )
