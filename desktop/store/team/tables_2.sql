-- From format 1 to 2.
SET LOCAL search_path = countersign, pg_temp;
UPDATE format SET version = 2;

ALTER TABLE people ADD roles text[] NOT NULL DEFAULT '{}';
UPDATE people SET roles = ARRAY(SELECT jsonb_array_elements_text(given->'roles'))
FROM policy, jsonb_array_elements(body::jsonb->'people') AS given WHERE given->>'id' = id;

-- `addresses` are those of each system that the policy names. `unplaced` are the names that have none.
ALTER TABLE policy ADD addresses jsonb NOT NULL DEFAULT '{}', ADD unplaced text[] NOT NULL DEFAULT '{}';

-- The drafts of one request are judged together.
ALTER TABLE drafts ADD turn text GENERATED ALWAYS AS (body::jsonb->>'turn') STORED;
CREATE INDEX ON drafts (turn);

-- The systems that desks are connected to and the policy does not know, for an admin to adopt.
CREATE TABLE sightings (address text, person text, name text NOT NULL, PRIMARY KEY (person, address));
ALTER TABLE sightings ENABLE ROW LEVEL SECURITY;
CREATE POLICY admins ON sightings FOR SELECT USING ((SELECT is_admin()));

-- Whom I may sign for: myself, my roles and the leavers that I took over from, by right, and those whose deputy I am.
CREATE OR REPLACE FUNCTION seats() RETURNS TABLE (seat text, by_right boolean)
LANGUAGE sql STABLE SECURITY DEFINER SET search_path FROM CURRENT AS $$
    SELECT id, true FROM people WHERE holder = (SELECT me())
    UNION ALL
    SELECT 'role:' || unnest(roles), true FROM people WHERE id = (SELECT me())
    UNION ALL
    SELECT held.id, false FROM people away JOIN people held ON held.holder = away.id
    WHERE away.deputy = (SELECT me()) AND (now() AT TIME ZONE 'UTC')::date BETWEEN away.away_from AND away.away_until
$$;
