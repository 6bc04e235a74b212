-- The bytecode interpreter and the sorter: joins, groups, patterns and windows.
CREATE TABLE product(id INTEGER PRIMARY KEY, label TEXT, price INTEGER);
CREATE TABLE sale(product INTEGER, day INTEGER, quantity INTEGER);
WITH RECURSIVE counter(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM counter WHERE n < 5000)
INSERT INTO product SELECT n, hex(n * 48271 % 65537), n * 37 % 991 FROM counter;
WITH RECURSIVE counter(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM counter WHERE n < 200000)
INSERT INTO sale SELECT n * 7907 % 5000 + 1, n * 31 % 365, n % 9 + 1 FROM counter;
SELECT day, sum(quantity * price) AS takings FROM sale JOIN product ON id = product
GROUP BY day ORDER BY takings DESC, day LIMIT 5;
SELECT count(DISTINCT label) FROM sale JOIN product ON id = product WHERE label LIKE '%33%6%';
SELECT sum(running) FROM (
    SELECT sum(quantity) OVER (PARTITION BY product ORDER BY day, rowid) AS running FROM sale WHERE day < 120);
