# What `--streams` adds to the benchmark. docs/definition.md describes the keys.
power_test: true

refresh:
  created_resources:
    - {kind: dataset, generator: tpch_refresh}
  before:
    - name: rf1
      steps: [sql_file: refresh/rf1.sql]
      verify: {answer: refresh/totals.sql}
  after:
    - name: rf2
      steps:
        - sql_file: refresh/rf2.sql
          arguments:
            # The size of a set, for the engines whose rf2 works out the keys.
            tens_of_orders: {type: decimal, value: 150, scaled: multiply}
      verify: {answer: refresh/totals.sql}

# The order of the draws, and of the values in each list, decides what a seed gives.
arguments:
  q1:
    days: {from: 60, to: 120}
  q2:
    size: {from: 1, to: 50}
    # The last word of each of the 150 types.
    metal:
      one_of: [
        TIN, NICKEL, BRASS, STEEL, COPPER, TIN, NICKEL, BRASS, STEEL, COPPER, TIN, NICKEL, BRASS,
        STEEL, COPPER, TIN, NICKEL, BRASS, STEEL, COPPER, TIN, NICKEL, BRASS, STEEL, COPPER, TIN,
        NICKEL, BRASS, STEEL, COPPER, TIN, NICKEL, BRASS, STEEL, COPPER, TIN, NICKEL, BRASS, STEEL,
        COPPER, TIN, NICKEL, BRASS, STEEL, COPPER, TIN, NICKEL, BRASS, STEEL, COPPER, TIN, NICKEL,
        BRASS, STEEL, COPPER, TIN, NICKEL, BRASS, STEEL, COPPER, TIN, NICKEL, BRASS, STEEL, COPPER,
        TIN, NICKEL, BRASS, STEEL, COPPER, TIN, NICKEL, BRASS, STEEL, COPPER, TIN, NICKEL, BRASS,
        STEEL, COPPER, TIN, NICKEL, BRASS, STEEL, COPPER, TIN, NICKEL, BRASS, STEEL, COPPER, TIN,
        NICKEL, BRASS, STEEL, COPPER, TIN, NICKEL, BRASS, STEEL, COPPER, TIN, NICKEL, BRASS, STEEL,
        COPPER, TIN, NICKEL, BRASS, STEEL, COPPER, TIN, NICKEL, BRASS, STEEL, COPPER, TIN, NICKEL,
        BRASS, STEEL, COPPER, TIN, NICKEL, BRASS, STEEL, COPPER, TIN, NICKEL, BRASS, STEEL, COPPER,
        TIN, NICKEL, BRASS, STEEL, COPPER, TIN, NICKEL, BRASS, STEEL, COPPER, TIN, NICKEL, BRASS,
        STEEL, COPPER, TIN, NICKEL, BRASS, STEEL, COPPER]
    region: &region {one_of: [AFRICA, AMERICA, ASIA, EUROPE, MIDDLE EAST]}
  q3:
    segment: {one_of: [AUTOMOBILE, BUILDING, FURNITURE, HOUSEHOLD, MACHINERY]}
    day: {from: 1995-03-01, to: 1995-03-31}
  q4:
    first_day: &quarter {from: 1993-01-01, to: 1997-10-01, by: month}
  q5:
    region: *region
    first_day: &year {from: 1993-01-01, to: 1997-01-01, by: year}
  q6:
    first_day: *year
    discount: {from: 0.02, to: 0.09}
    quantity: {from: 24, to: 25}
  q7:
    nation: &nation
      one_of: &nations [
        ALGERIA, ARGENTINA, BRAZIL, CANADA, EGYPT, ETHIOPIA, FRANCE, GERMANY, INDIA, INDONESIA,
        IRAN, IRAQ, JAPAN, JORDAN, KENYA, MOROCCO, MOZAMBIQUE, PERU, CHINA, ROMANIA, SAUDI ARABIA,
        VIETNAM, RUSSIA, UNITED KINGDOM, UNITED STATES]
    partner: {one_of: *nations, unlike: nation}
  q8:
    nation: *nation
    region:
      follows: nation
      one_of: [
        AFRICA, AMERICA, AMERICA, AMERICA, MIDDLE EAST, AFRICA, EUROPE, EUROPE, ASIA, ASIA,
        MIDDLE EAST, MIDDLE EAST, ASIA, MIDDLE EAST, AFRICA, AFRICA, AFRICA, AMERICA, ASIA, EUROPE,
        MIDDLE EAST, ASIA, EUROPE, EUROPE, AMERICA]
    part_type:
      one_of: [
        STANDARD ANODIZED TIN, STANDARD ANODIZED NICKEL, STANDARD ANODIZED BRASS,
        STANDARD ANODIZED STEEL, STANDARD ANODIZED COPPER, STANDARD BURNISHED TIN,
        STANDARD BURNISHED NICKEL, STANDARD BURNISHED BRASS, STANDARD BURNISHED STEEL,
        STANDARD BURNISHED COPPER, STANDARD PLATED TIN, STANDARD PLATED NICKEL,
        STANDARD PLATED BRASS, STANDARD PLATED STEEL, STANDARD PLATED COPPER, STANDARD POLISHED TIN,
        STANDARD POLISHED NICKEL, STANDARD POLISHED BRASS, STANDARD POLISHED STEEL,
        STANDARD POLISHED COPPER, STANDARD BRUSHED TIN, STANDARD BRUSHED NICKEL,
        STANDARD BRUSHED BRASS, STANDARD BRUSHED STEEL, STANDARD BRUSHED COPPER, SMALL ANODIZED TIN,
        SMALL ANODIZED NICKEL, SMALL ANODIZED BRASS, SMALL ANODIZED STEEL, SMALL ANODIZED COPPER,
        SMALL BURNISHED TIN, SMALL BURNISHED NICKEL, SMALL BURNISHED BRASS, SMALL BURNISHED STEEL,
        SMALL BURNISHED COPPER, SMALL PLATED TIN, SMALL PLATED NICKEL, SMALL PLATED BRASS,
        SMALL PLATED STEEL, SMALL PLATED COPPER, SMALL POLISHED TIN, SMALL POLISHED NICKEL,
        SMALL POLISHED BRASS, SMALL POLISHED STEEL, SMALL POLISHED COPPER, SMALL BRUSHED TIN,
        SMALL BRUSHED NICKEL, SMALL BRUSHED BRASS, SMALL BRUSHED STEEL, SMALL BRUSHED COPPER,
        MEDIUM ANODIZED TIN, MEDIUM ANODIZED NICKEL, MEDIUM ANODIZED BRASS, MEDIUM ANODIZED STEEL,
        MEDIUM ANODIZED COPPER, MEDIUM BURNISHED TIN, MEDIUM BURNISHED NICKEL,
        MEDIUM BURNISHED BRASS, MEDIUM BURNISHED STEEL, MEDIUM BURNISHED COPPER, MEDIUM PLATED TIN,
        MEDIUM PLATED NICKEL, MEDIUM PLATED BRASS, MEDIUM PLATED STEEL, MEDIUM PLATED COPPER,
        MEDIUM POLISHED TIN, MEDIUM POLISHED NICKEL, MEDIUM POLISHED BRASS, MEDIUM POLISHED STEEL,
        MEDIUM POLISHED COPPER, MEDIUM BRUSHED TIN, MEDIUM BRUSHED NICKEL, MEDIUM BRUSHED BRASS,
        MEDIUM BRUSHED STEEL, MEDIUM BRUSHED COPPER, LARGE ANODIZED TIN, LARGE ANODIZED NICKEL,
        LARGE ANODIZED BRASS, LARGE ANODIZED STEEL, LARGE ANODIZED COPPER, LARGE BURNISHED TIN,
        LARGE BURNISHED NICKEL, LARGE BURNISHED BRASS, LARGE BURNISHED STEEL,
        LARGE BURNISHED COPPER, LARGE PLATED TIN, LARGE PLATED NICKEL, LARGE PLATED BRASS,
        LARGE PLATED STEEL, LARGE PLATED COPPER, LARGE POLISHED TIN, LARGE POLISHED NICKEL,
        LARGE POLISHED BRASS, LARGE POLISHED STEEL, LARGE POLISHED COPPER, LARGE BRUSHED TIN,
        LARGE BRUSHED NICKEL, LARGE BRUSHED BRASS, LARGE BRUSHED STEEL, LARGE BRUSHED COPPER,
        ECONOMY ANODIZED TIN, ECONOMY ANODIZED NICKEL, ECONOMY ANODIZED BRASS,
        ECONOMY ANODIZED STEEL, ECONOMY ANODIZED COPPER, ECONOMY BURNISHED TIN,
        ECONOMY BURNISHED NICKEL, ECONOMY BURNISHED BRASS, ECONOMY BURNISHED STEEL,
        ECONOMY BURNISHED COPPER, ECONOMY PLATED TIN, ECONOMY PLATED NICKEL, ECONOMY PLATED BRASS,
        ECONOMY PLATED STEEL, ECONOMY PLATED COPPER, ECONOMY POLISHED TIN, ECONOMY POLISHED NICKEL,
        ECONOMY POLISHED BRASS, ECONOMY POLISHED STEEL, ECONOMY POLISHED COPPER,
        ECONOMY BRUSHED TIN, ECONOMY BRUSHED NICKEL, ECONOMY BRUSHED BRASS, ECONOMY BRUSHED STEEL,
        ECONOMY BRUSHED COPPER, PROMO ANODIZED TIN, PROMO ANODIZED NICKEL, PROMO ANODIZED BRASS,
        PROMO ANODIZED STEEL, PROMO ANODIZED COPPER, PROMO BURNISHED TIN, PROMO BURNISHED NICKEL,
        PROMO BURNISHED BRASS, PROMO BURNISHED STEEL, PROMO BURNISHED COPPER, PROMO PLATED TIN,
        PROMO PLATED NICKEL, PROMO PLATED BRASS, PROMO PLATED STEEL, PROMO PLATED COPPER,
        PROMO POLISHED TIN, PROMO POLISHED NICKEL, PROMO POLISHED BRASS, PROMO POLISHED STEEL,
        PROMO POLISHED COPPER, PROMO BRUSHED TIN, PROMO BRUSHED NICKEL, PROMO BRUSHED BRASS,
        PROMO BRUSHED STEEL, PROMO BRUSHED COPPER]
  q9:
    color: &color
      one_of: [
        almond, antique, aquamarine, azure, beige, bisque, black, blanched, blue, blush, brown,
        burlywood, burnished, chartreuse, chiffon, chocolate, coral, cornflower, cornsilk, cream,
        cyan, dark, deep, dim, dodger, drab, firebrick, floral, forest, frosted, gainsboro, ghost,
        goldenrod, green, grey, honeydew, hot, indian, ivory, khaki, lace, lavender, lawn, lemon,
        light, lime, linen, magenta, maroon, medium, metallic, midnight, mint, misty, moccasin,
        navajo, navy, olive, orange, orchid, pale, papaya, peach, peru, pink, plum, powder, puff,
        purple, red, rose, rosy, royal, saddle, salmon, sandy, seashell, sienna, sky, slate, smoke,
        snow, spring, steel, tan, thistle, tomato, turquoise, violet, wheat, white, yellow]
  q10:
    first_day: {from: 1993-02-01, to: 1995-01-01, by: month}
  q11:
    nation: *nation
  q12:
    mode: {one_of: &modes [REG AIR, AIR, RAIL, TRUCK, MAIL, FOB, SHIP]}
    other_mode: {one_of: *modes, unlike: mode}
    first_day: *year
  q13:
    adjective: {one_of: [special, pending, unusual, express]}
    noun: {one_of: [packages, requests, accounts, deposits]}
  q14:
    first_day: {from: 1993-01-01, to: 1997-12-01, by: month}
  q15:
    first_day: *quarter
  q16:
    brand: &brand {join: ["Brand#", {from: 1, to: 5}, {from: 1, to: 5}]}
    type_prefix:
      one_of: [
        STANDARD ANODIZED, STANDARD BURNISHED, STANDARD PLATED, STANDARD POLISHED, STANDARD BRUSHED,
        SMALL ANODIZED, SMALL BURNISHED, SMALL PLATED, SMALL POLISHED, SMALL BRUSHED,
        MEDIUM ANODIZED, MEDIUM BURNISHED, MEDIUM PLATED, MEDIUM POLISHED, MEDIUM BRUSHED,
        LARGE ANODIZED, LARGE BURNISHED, LARGE PLATED, LARGE POLISHED, LARGE BRUSHED,
        ECONOMY ANODIZED, ECONOMY BURNISHED, ECONOMY PLATED, ECONOMY POLISHED, ECONOMY BRUSHED,
        PROMO ANODIZED, PROMO BURNISHED, PROMO PLATED, PROMO POLISHED, PROMO BRUSHED]
    sizes: {from: 1, to: 50, count: 8}
  q17:
    brand: *brand
    container:
      one_of: [
        SM CASE, SM BOX, SM BAG, SM JAR, SM PACK, SM PKG, SM CAN, SM DRUM, LG CASE, LG BOX, LG BAG,
        LG JAR, LG PACK, LG PKG, LG CAN, LG DRUM, MED CASE, MED BOX, MED BAG, MED JAR, MED PACK,
        MED PKG, MED CAN, MED DRUM, JUMBO CASE, JUMBO BOX, JUMBO BAG, JUMBO JAR, JUMBO PACK,
        JUMBO PKG, JUMBO CAN, JUMBO DRUM, WRAP CASE, WRAP BOX, WRAP BAG, WRAP JAR, WRAP PACK,
        WRAP PKG, WRAP CAN, WRAP DRUM]
  q18:
    quantity: {from: 312, to: 315}
  q19:
    small_brand: *brand
    medium_brand: *brand
    large_brand: *brand
    small_quantity: {from: 1, to: 10}
    medium_quantity: {from: 10, to: 20}
    large_quantity: {from: 20, to: 30}
  q20:
    color: *color
    first_day: *year
    nation: *nation
  q21:
    nation: *nation
  q22:
    codes: {from: 10, to: 34, count: 7}

orders:
  - [14, 2, 9, 20, 6, 17, 18, 8, 21, 13, 3, 22, 16, 4, 11, 15, 1, 10, 19, 5, 7, 12]
  - [21, 3, 18, 5, 11, 7, 6, 20, 17, 12, 16, 15, 13, 10, 2, 8, 14, 19, 9, 22, 1, 4]
  - [6, 17, 14, 16, 19, 10, 9, 2, 15, 8, 5, 22, 12, 7, 13, 18, 1, 4, 20, 3, 11, 21]
  - [8, 5, 4, 6, 17, 7, 1, 18, 22, 14, 9, 10, 15, 11, 20, 2, 21, 19, 13, 16, 12, 3]
  - [5, 21, 14, 19, 15, 17, 12, 6, 4, 9, 8, 16, 11, 2, 10, 18, 1, 13, 7, 22, 3, 20]
  - [21, 15, 4, 6, 7, 16, 19, 18, 14, 22, 11, 13, 3, 1, 2, 5, 8, 20, 12, 17, 10, 9]
  - [10, 3, 15, 13, 6, 8, 9, 7, 4, 11, 22, 18, 12, 1, 5, 16, 2, 14, 19, 20, 17, 21]
  - [18, 8, 20, 21, 2, 4, 22, 17, 1, 11, 9, 19, 3, 13, 5, 7, 10, 16, 6, 14, 15, 12]
  - [19, 1, 15, 17, 5, 8, 9, 12, 14, 7, 4, 3, 20, 16, 6, 22, 10, 13, 2, 21, 18, 11]
  - [8, 13, 2, 20, 17, 3, 6, 21, 18, 11, 19, 10, 15, 4, 22, 1, 7, 12, 9, 14, 5, 16]
  - [6, 15, 18, 17, 12, 1, 7, 2, 22, 13, 21, 10, 14, 9, 3, 16, 20, 19, 11, 4, 8, 5]
  - [15, 14, 18, 17, 10, 20, 16, 11, 1, 8, 4, 22, 5, 12, 3, 9, 21, 2, 13, 6, 19, 7]
  - [1, 7, 16, 17, 18, 22, 12, 6, 8, 9, 11, 4, 2, 5, 20, 21, 13, 10, 19, 3, 14, 15]
  - [21, 17, 7, 3, 1, 10, 12, 22, 9, 16, 6, 11, 2, 4, 5, 14, 8, 20, 13, 18, 15, 19]
  - [2, 9, 5, 4, 18, 1, 20, 15, 16, 17, 7, 21, 13, 14, 19, 8, 22, 11, 10, 3, 12, 6]
  - [16, 9, 17, 8, 14, 11, 10, 12, 6, 21, 7, 3, 15, 5, 22, 20, 1, 13, 19, 2, 4, 18]
  - [1, 3, 6, 5, 2, 16, 14, 22, 17, 20, 4, 9, 10, 11, 15, 8, 12, 19, 18, 13, 7, 21]
  - [3, 16, 5, 11, 21, 9, 2, 15, 10, 18, 17, 7, 8, 19, 14, 13, 1, 4, 22, 20, 6, 12]
  - [14, 4, 13, 5, 21, 11, 8, 6, 3, 17, 2, 20, 1, 19, 10, 9, 12, 18, 15, 7, 22, 16]
  - [4, 12, 22, 14, 5, 15, 16, 2, 8, 10, 17, 9, 21, 7, 3, 6, 13, 18, 11, 20, 19, 1]
  - [16, 15, 14, 13, 4, 22, 18, 19, 7, 1, 12, 17, 5, 10, 20, 3, 9, 21, 11, 2, 6, 8]
  - [20, 14, 21, 12, 15, 17, 4, 19, 13, 10, 11, 1, 16, 5, 18, 7, 8, 22, 9, 6, 3, 2]
  - [16, 14, 13, 2, 21, 10, 11, 4, 1, 22, 18, 12, 19, 5, 7, 8, 6, 3, 15, 20, 9, 17]
  - [18, 15, 9, 14, 12, 2, 8, 11, 22, 21, 16, 1, 6, 17, 5, 10, 19, 4, 20, 13, 3, 7]
  - [7, 3, 10, 14, 13, 21, 18, 6, 20, 4, 9, 8, 22, 15, 2, 1, 5, 12, 19, 17, 11, 16]
  - [18, 1, 13, 7, 16, 10, 14, 2, 19, 5, 21, 11, 22, 15, 8, 17, 20, 3, 4, 12, 6, 9]
  - [13, 2, 22, 5, 11, 21, 20, 14, 7, 10, 4, 9, 19, 18, 6, 3, 1, 8, 15, 12, 17, 16]
  - [14, 17, 21, 8, 2, 9, 6, 4, 5, 13, 22, 7, 15, 3, 1, 18, 16, 11, 10, 12, 20, 19]
  - [10, 22, 1, 12, 13, 18, 21, 20, 2, 14, 16, 7, 15, 3, 4, 17, 5, 19, 6, 8, 9, 11]
  - [10, 8, 9, 18, 12, 6, 1, 5, 20, 11, 17, 22, 16, 3, 13, 2, 15, 21, 14, 19, 7, 4]
  - [7, 17, 22, 5, 3, 10, 13, 18, 9, 1, 14, 15, 21, 19, 16, 12, 8, 6, 11, 20, 4, 2]
  - [2, 9, 21, 3, 4, 7, 1, 11, 16, 5, 20, 19, 18, 8, 17, 13, 10, 12, 15, 6, 14, 22]
  - [15, 12, 8, 4, 22, 13, 16, 17, 18, 3, 7, 5, 6, 1, 9, 11, 21, 10, 14, 20, 19, 2]
  - [15, 16, 2, 11, 17, 7, 5, 14, 20, 4, 21, 3, 10, 9, 12, 8, 13, 6, 18, 19, 22, 1]
  - [1, 13, 11, 3, 4, 21, 6, 14, 15, 22, 18, 9, 7, 5, 10, 20, 12, 16, 17, 8, 19, 2]
  - [14, 17, 22, 20, 8, 16, 5, 10, 1, 13, 2, 21, 12, 9, 4, 18, 3, 7, 6, 19, 15, 11]
  - [9, 17, 7, 4, 5, 13, 21, 18, 11, 3, 22, 1, 6, 16, 20, 14, 15, 10, 8, 2, 12, 19]
  - [13, 14, 5, 22, 19, 11, 9, 6, 18, 15, 8, 10, 7, 4, 17, 16, 3, 1, 12, 2, 21, 20]
  - [20, 5, 4, 14, 11, 1, 6, 16, 8, 22, 7, 3, 2, 12, 21, 19, 17, 13, 10, 15, 18, 9]
  - [3, 7, 14, 15, 6, 5, 21, 20, 18, 10, 4, 16, 19, 1, 13, 9, 8, 17, 11, 12, 22, 2]
  - [13, 15, 17, 1, 22, 11, 3, 4, 7, 20, 14, 21, 9, 8, 2, 18, 16, 6, 10, 12, 5, 19]
