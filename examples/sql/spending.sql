-- Each customer's and each country's days, with their running totals and ranks.
WITH days AS (
  SELECT c.name AS who, o.day, o.total FROM orders o JOIN customers c ON c.id = o.customer_id
  UNION ALL
  SELECT c.country, o.day, o.total FROM orders o JOIN customers c ON c.id = o.customer_id
)
SELECT who, day, total,
       sum(total) OVER (PARTITION BY who ORDER BY day) AS so_far,
       rank() OVER (PARTITION BY who ORDER BY total DESC) AS own_rank,
       rank() OVER (PARTITION BY day ORDER BY total DESC) AS rank_that_day
FROM days
