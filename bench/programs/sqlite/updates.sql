-- B-trees: inserting, changing and deleting rows under two indexes.
CREATE TABLE account(id INTEGER PRIMARY KEY, name TEXT, balance INTEGER);
CREATE INDEX by_name ON account(name);
CREATE INDEX by_balance ON account(balance);
WITH RECURSIVE counter(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM counter WHERE n < 90000)
INSERT INTO account SELECT n, printf('customer-%x', n * 2654435761 % 1000003), n * 7919 % 50021 FROM counter;
UPDATE account SET balance = balance * 3 % 49999 WHERE id % 3 = 0;
DELETE FROM account WHERE balance % 5 = 1;
SELECT count(*), sum(balance), min(name), max(name) FROM account;
PRAGMA integrity_check;
