CREATE TEMP TABLE keyed AS
SELECT id, phone, newsletter, lower(trim(email, char(9, 10, 13, 32, 160))) AS address,
    iif(joined LIKE '__/__/____', substr(joined, 7) || '-' || substr(joined, 4, 2) || '-' || substr(joined, 1, 2), joined) AS joined
FROM members;
INSERT INTO merge_log
SELECT id, keeper FROM (
    SELECT id, first_value(id) OVER (PARTITION BY address ORDER BY joined, id) AS keeper
    FROM keyed WHERE address <> ''
) WHERE id <> keeper;
CREATE TEMP TABLE gone AS SELECT new_id, keyed.* FROM merge_log JOIN keyed ON id = old_id;
UPDATE merge_log SET new_id = gone.new_id FROM gone WHERE merge_log.new_id = gone.id;

UPDATE members SET newsletter = 0 WHERE id IN (SELECT new_id FROM gone WHERE NOT newsletter);
UPDATE members SET phone = (
    SELECT phone FROM gone WHERE new_id = members.id AND phone <> '' ORDER BY joined DESC
) WHERE coalesce(phone, '') = '';

UPDATE loans SET member_id = new_id FROM merge_log WHERE member_id = old_id;
UPDATE loans SET collector = new_id FROM merge_log WHERE collector = old_id;
UPDATE notes SET subject_id = new_id FROM merge_log WHERE subject = 'member' AND subject_id = old_id;
UPDATE members SET sponsor = nullif(new_id, id) FROM merge_log WHERE sponsor = old_id;
INSERT INTO holds SELECT new_id, tool_id, placed FROM holds JOIN merge_log ON member_id = old_id WHERE true
ON CONFLICT DO UPDATE SET placed = min(placed, excluded.placed);

DROP TABLE gone;
DROP TABLE keyed;
DELETE FROM members WHERE id IN (SELECT old_id FROM merge_log);
CREATE UNIQUE INDEX one_email ON members (lower(trim(email, char(9, 10, 13, 32, 160)))) WHERE trim(email, char(9, 10, 13, 32, 160)) <> '';
