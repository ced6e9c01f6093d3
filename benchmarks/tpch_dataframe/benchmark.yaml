name: tpch_dataframe
description: The 22 queries of tpch, written once in the DataFrame API of PySpark and Snowpark
notice: >-
  This benchmark is derived from TPC-H. It does not comply with the TPC-H specification, and its
  results are not comparable with published TPC-H results.
dialect: postgres
scale: {default: 0.01, min: 0.001, max: 10000}
answer_scales: [0.01, 0.1, 1]

created_resources:
  - kind: dataset
    generator: tpch

query_groups:
  - name: queries
    serial: true
    queries:
      - name: q1
        expect: ../tpch/answers/sf{{ scale }}/q1.csv
        verify: {same_as: ../tpch/queries/q1.sql}
        steps:
          - file: queries.py
            function: q1
            arguments: {days: 90}
      - name: q2
        expect: ../tpch/answers/sf{{ scale }}/q2.csv
        verify: {same_as: ../tpch/queries/q2.sql}
        steps:
          - file: queries.py
            function: q2
            arguments: {size: 15, metal: BRASS, region: EUROPE}
      - name: q3
        expect: ../tpch/answers/sf{{ scale }}/q3.csv
        verify: {same_as: ../tpch/queries/q3.sql}
        steps:
          - file: queries.py
            function: q3
            arguments: {segment: BUILDING, day: 1995-03-15}
      - name: q4
        expect: ../tpch/answers/sf{{ scale }}/q4.csv
        verify: {same_as: ../tpch/queries/q4.sql}
        steps:
          - file: queries.py
            function: q4
            arguments: {first_day: 1993-07-01}
      - name: q5
        expect: ../tpch/answers/sf{{ scale }}/q5.csv
        verify: {same_as: ../tpch/queries/q5.sql}
        steps:
          - file: queries.py
            function: q5
            arguments: {region: ASIA, first_day: 1994-01-01}
      - name: q6
        expect: ../tpch/answers/sf{{ scale }}/q6.csv
        verify: {same_as: ../tpch/queries/q6.sql}
        steps:
          - file: queries.py
            function: q6
            arguments: {first_day: 1994-01-01, discount: 0.06, quantity: 24}
      - name: q7
        expect: ../tpch/answers/sf{{ scale }}/q7.csv
        verify: {same_as: ../tpch/queries/q7.sql}
        steps:
          - file: queries.py
            function: q7
            arguments: {nation: FRANCE, partner: GERMANY}
      - name: q8
        expect: ../tpch/answers/sf{{ scale }}/q8.csv
        verify: {same_as: ../tpch/queries/q8.sql}
        steps:
          - file: queries.py
            function: q8
            arguments: {nation: BRAZIL, region: AMERICA, part_type: ECONOMY ANODIZED STEEL}
      - name: q9
        expect: ../tpch/answers/sf{{ scale }}/q9.csv
        verify: {same_as: ../tpch/queries/q9.sql}
        steps:
          - file: queries.py
            function: q9
            arguments: {color: green}
      - name: q10
        expect: ../tpch/answers/sf{{ scale }}/q10.csv
        verify: {same_as: ../tpch/queries/q10.sql}
        steps:
          - file: queries.py
            function: q10
            arguments: {first_day: 1993-10-01}
      - name: q11
        expect: ../tpch/answers/sf{{ scale }}/q11.csv
        verify: {same_as: ../tpch/queries/q11.sql}
        steps:
          - file: queries.py
            function: q11
            arguments:
              nation: GERMANY
              fraction: {type: decimal, value: 0.0001, scaled: divide}
      - name: q12
        expect: ../tpch/answers/sf{{ scale }}/q12.csv
        verify: {same_as: ../tpch/queries/q12.sql}
        steps:
          - file: queries.py
            function: q12
            arguments: {mode: MAIL, other_mode: SHIP, first_day: 1994-01-01}
      - name: q13
        expect: ../tpch/answers/sf{{ scale }}/q13.csv
        verify: {same_as: ../tpch/queries/q13.sql}
        steps:
          - file: queries.py
            function: q13
            arguments: {adjective: special, noun: requests}
      - name: q14
        expect: ../tpch/answers/sf{{ scale }}/q14.csv
        verify: {same_as: ../tpch/queries/q14.sql}
        steps:
          - file: queries.py
            function: q14
            arguments: {first_day: 1995-09-01}
      - name: q15
        expect: ../tpch/answers/sf{{ scale }}/q15.csv
        verify: {same_as: ../tpch/queries/q15.sql}
        steps:
          - file: queries.py
            function: q15
            arguments: {first_day: 1996-01-01}
      - name: q16
        expect: ../tpch/answers/sf{{ scale }}/q16.csv
        verify: {same_as: ../tpch/queries/q16.sql}
        steps:
          - file: queries.py
            function: q16
            arguments:
              brand: "Brand#45"
              type_prefix: MEDIUM POLISHED
              sizes: [49, 14, 23, 45, 19, 3, 36, 9]
      - name: q17
        expect: ../tpch/answers/sf{{ scale }}/q17.csv
        verify: {same_as: ../tpch/queries/q17.sql}
        steps:
          - file: queries.py
            function: q17
            arguments: {brand: "Brand#23", container: MED BOX}
      - name: q18
        expect: ../tpch/answers/sf{{ scale }}/q18.csv
        verify: {same_as: ../tpch/queries/q18.sql}
        steps:
          - file: queries.py
            function: q18
            arguments: {quantity: 300}
      - name: q19
        expect: ../tpch/answers/sf{{ scale }}/q19.csv
        verify: {same_as: ../tpch/queries/q19.sql}
        steps:
          - file: queries.py
            function: q19
            arguments:
              small_brand: "Brand#12"
              small_quantity: 1
              medium_brand: "Brand#23"
              medium_quantity: 10
              large_brand: "Brand#34"
              large_quantity: 20
      - name: q20
        expect: ../tpch/answers/sf{{ scale }}/q20.csv
        verify: {same_as: ../tpch/queries/q20.sql}
        steps:
          - file: queries.py
            function: q20
            arguments: {color: forest, first_day: 1994-01-01, nation: CANADA}
      - name: q21
        expect: ../tpch/answers/sf{{ scale }}/q21.csv
        verify: {same_as: ../tpch/queries/q21.sql}
        steps:
          - file: queries.py
            function: q21
            arguments: {nation: SAUDI ARABIA}
      - name: q22
        expect: ../tpch/answers/sf{{ scale }}/q22.csv
        verify: {same_as: ../tpch/queries/q22.sql}
        steps:
          - file: queries.py
            function: q22
            arguments: {codes: ["13", "31", "23", "29", "30", "18", "17"]}
