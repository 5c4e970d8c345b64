-- What each server's people were last called there, for lists in which a mention would show as a number.
CREATE TABLE members (
    guild_id INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    name TEXT NOT NULL,
    checked INTEGER NOT NULL DEFAULT 0, -- the Unix time at which `present` was last known
    present INTEGER NOT NULL DEFAULT 1,
    PRIMARY KEY (guild_id, user_id)
) WITHOUT ROWID;
CREATE INDEX members_by_user ON members (user_id);
INSERT INTO members (guild_id, user_id, name) SELECT DISTINCT guild_id, user_id, '' FROM tallies WHERE user_id > 0;

-- The finished games whose result and table can both be read.
CREATE TEMP VIEW games AS
SELECT table_id, results.guild_id, finished, result, state, game, variant, kind,
    json_extract(result, '$.moves') AS moves,
    coalesce(json_extract(result, '$.house_rules'), '[]') AS house_rules
FROM results JOIN result_keys USING (table_id, result) JOIN tables ON tables.id = table_id
WHERE json_valid(CAST(state AS TEXT)) AND typeof(state) = 'text';

REPLACE INTO members (guild_id, user_id, name)
SELECT guild_id, CAST(named.key AS INTEGER), named.value FROM games, json_each(state, '$.names') AS named
WHERE named.type = 'text' AND (guild_id, CAST(named.key AS INTEGER)) IN (SELECT guild_id, user_id FROM tallies)
ORDER BY finished;

-- What each game added to the running totals, from which they can be rebuilt, or summed over a month.
CREATE TABLE shares (
    guild_id INTEGER NOT NULL,
    user_id INTEGER NOT NULL,      -- 0 for the server as a whole
    game TEXT NOT NULL,
    variant TEXT NOT NULL,
    kind TEXT NOT NULL,
    games INTEGER NOT NULL,
    wins INTEGER NOT NULL,
    points REAL NOT NULL,
    unscored INTEGER NOT NULL,
    house_rules TEXT NOT NULL,
    contests INTEGER NOT NULL,     -- what it added to the leaderboard's games
    contests_won INTEGER NOT NULL,
    table_id INTEGER,              -- NULL for what earlier totals hold beyond the stored results
    finished INTEGER NOT NULL      -- Unix time
);

-- Each person's part in each earlier game, by the rule of bot.host.outcome.shares. The first release kept no sittings,
-- and counted a game in full for whoever was seated at its end.
CREATE TEMP TABLE parts AS
WITH sittings AS (
    SELECT table_id, moves, json_extract(value, '$.seat') AS seat, json_extract(value, '$.user') AS user_id,
        json_extract(value, '$.since') AS since, json_extract(value, '$.computer') AS computer,
        json_extract(value, '$.moves') AS made, key AS number
    FROM games, json_each(state, '$.sittings')
), spans AS (
    SELECT *, lead(since, 1, moves) OVER seat - since AS span, first_value(user_id) OVER seat AS dealt_to
    FROM sittings WINDOW seat AS (PARTITION BY table_id, seat ORDER BY number)
)
SELECT table_id, user_id, seat, 2 * sum(span) >= moves AS half FROM spans WHERE user_id AND computer IS NOT 1
GROUP BY table_id, user_id HAVING total(made) AND (half OR dealt_to = user_id)
UNION ALL
SELECT table_id, json_extract(value, '$.user'), key, 1 FROM games, json_each(state, '$.seats')
WHERE NOT coalesce(json_array_length(state, '$.sittings'), 0)
    AND json_extract(value, '$.user') AND json_extract(value, '$.presence') IS NOT 'left';

CREATE TEMP TABLE counted AS
SELECT table_id, guild_id, user_id, finished, game, kind, house_rules,
    CASE kind WHEN 'daily' THEN '' ELSE variant END AS variant,
    half AND seat IN (SELECT value FROM json_each(result, '$.winners')) AS won,
    CASE WHEN half THEN json_extract(result, '$.scores[' || seat || ']') END AS score,
    kind <> 'gifted' AND count(*) OVER game > 1 AS contest,
    sum(half) OVER game > 1 AS opposed
FROM parts JOIN games USING (table_id) WINDOW game AS (PARTITION BY table_id);

INSERT INTO shares
SELECT guild_id, user_id, game, variant, kind, 1, won, coalesce(score, 0), score IS NULL, house_rules,
    contest, contest AND opposed AND won, table_id, finished
FROM counted WHERE user_id > 0 AND user_id IN (SELECT user_id FROM tallies)
UNION ALL
SELECT guild_id, 0, game, variant, kind, 1, max(won), coalesce(avg(score), 0), NOT count(score), house_rules,
    0, 0, table_id, finished
FROM counted GROUP BY table_id;

CREATE INDEX shares_by_total ON shares (guild_id, user_id, game, variant, kind, finished);
CREATE INDEX shares_by_time ON shares (guild_id, finished);
CREATE INDEX shares_by_user ON shares (user_id);

-- Whatever else a sound total holds, such as games that were walked out on, is carried as one row.
INSERT INTO shares
SELECT guild_id, user_id, game, variant, kind, t.games - count(s.games), t.wins - total(s.wins),
    t.points - total(s.points), t.unscored - total(s.unscored), coalesce(max(s.house_rules), t.house_rules), 0, 0, NULL, 0
FROM tallies AS t LEFT JOIN shares AS s USING (guild_id, user_id, game, variant, kind)
WHERE game IN ('bleeder', 'anomie') AND kind IN ('people', 'computers', 'gifted', 'daily')
    AND variant NOT GLOB '*[^ -~]*' AND typeof(variant) = 'text' AND typeof(t.games) = 'integer'
    AND t.wins BETWEEN 0 AND t.games AND t.unscored BETWEEN 0 AND t.games AND typeof(t.points) = 'real'
GROUP BY guild_id, user_id, game, variant, kind
HAVING t.games <> count(s.games) OR t.wins <> total(s.wins) OR abs(t.points - total(s.points)) > 1e-6;
INSERT INTO shares
SELECT guild_id, user_id, game, '', 'people', 0, 0, 0, 0, '[]', sum(games), sum(wins), NULL, 0 FROM (
    SELECT guild_id, game, user_id, games, wins FROM leaderboard WHERE game IN ('bleeder', 'anomie')
    UNION ALL SELECT guild_id, game, user_id, -contests, -contests_won FROM shares
) GROUP BY guild_id, game, user_id HAVING sum(games) OR sum(wins);
DELETE FROM rating_totals WHERE NOT given;
DROP TABLE counted;
DROP TABLE parts;
DROP VIEW games;

-- A day now ends at its server's midnight, and a game under way can run on past that. Both are Unix times.
ALTER TABLE daily_deals ADD COLUMN ends INTEGER NOT NULL DEFAULT 0;
UPDATE daily_deals SET ends = (day + 1) * 86400;
ALTER TABLE daily_games ADD COLUMN until INTEGER NOT NULL DEFAULT 0;
UPDATE daily_games SET until = (day + 1) * 86400;
CREATE INDEX daily_games_by_day ON daily_games (guild_id, day);
CREATE INDEX daily_games_by_until ON daily_games (guild_id, until);

-- Runs of days that break no streak: the bot was down for hours, or the server changed its time zone.
CREATE TABLE days_off (
    guild_id INTEGER NOT NULL,
    first INTEGER NOT NULL,
    last INTEGER NOT NULL,
    PRIMARY KEY (guild_id, first, last)
) WITHOUT ROWID;

-- Which table each rematch follows, so that an old Rematch button finds the newest game of its series.
CREATE TABLE rematches (
    table_id INTEGER PRIMARY KEY REFERENCES tables ON DELETE CASCADE,
    follows INTEGER NOT NULL
);
CREATE INDEX rematches_by_earlier ON rematches (follows);
INSERT INTO rematches SELECT id, json_extract(state, '$.rematch_of') FROM tables
WHERE CASE WHEN json_valid(state) THEN json_extract(state, '$.rematch_of') NOT NULL END;
