BEGIN TRANSACTION;
CREATE TABLE batches (
    id TEXT PRIMARY KEY,  -- as in the EditGroups link
    wiki TEXT NOT NULL,
    account TEXT NOT NULL,  -- empty for a QuickStatements export
    started TEXT NOT NULL
);
INSERT INTO "batches" VALUES('3d4059119661','wiki.example/w/api.php','PeopleBot','2027-01-06T04:55:49Z');
INSERT INTO "batches" VALUES('458dd51608b0','wiki.example/w/api.php','','2027-01-06T04:55:51Z');
CREATE TABLE catalogues (
    name TEXT PRIMARY KEY,
    path TEXT NOT NULL,  -- relative if inside the workspace
    info TEXT NOT NULL
);
INSERT INTO "catalogues" VALUES('people','people.yaml','{"name":"people","title":"Scientists","source":{"url":"https://archive.example.org/people","retrieved":[2020,6,9,11,false,false]},"hints":{}}');
INSERT INTO "catalogues" VALUES('bare','bare.csv','{"name":"bare","title":"bare","hints":{}}');
CREATE TABLE decisions (
    number INTEGER PRIMARY KEY,
    mention INTEGER NOT NULL REFERENCES mentions,
    time TEXT NOT NULL,
    reviewer TEXT NOT NULL,
    how TEXT NOT NULL,  -- person, bulk, example or bot
    choice TEXT,  -- a Q-id, new, skip, undo, reopen or publish
    label TEXT,  -- of the chosen item
    term TEXT,  -- the choice is about this term, for this person alone
    settles INTEGER NOT NULL,  -- the choice replaces those of other reviewers
    ranking INTEGER REFERENCES rankings,  -- the linker's, at the time
    added TEXT,  -- further candidates, from the bot
    facts TEXT,  -- the record's values, at the time
    source_url TEXT,
    sensitive TEXT,  -- names, with spaces between
    note TEXT,
    receipt TEXT  -- which line of a review file it came from
);
INSERT INTO "decisions" VALUES(1,13,'2027-01-06T04:55:48Z','Ana','person','Q801','Lakeside University',NULL,0,13,NULL,NULL,NULL,NULL,NULL,'c4023761c31b27688bf8');
INSERT INTO "decisions" VALUES(2,10,'2027-01-06T04:55:48Z','Ana','person','Q593644','chemist',NULL,0,10,NULL,NULL,NULL,NULL,NULL,'122d06d28f3f6de07be5');
INSERT INTO "decisions" VALUES(3,11,'2027-01-06T04:55:48Z','Ana','person','Q49757','poet',NULL,0,11,NULL,NULL,NULL,NULL,NULL,'858cbb904cfbdc17978f');
INSERT INTO "decisions" VALUES(4,12,'2027-01-06T04:55:48Z','Ana','person','Q800','botany',NULL,0,12,NULL,NULL,NULL,NULL,NULL,'ab8287073136f2d3eef4');
INSERT INTO "decisions" VALUES(5,15,'2027-01-06T04:55:48Z','Ana','person','Q49085','African Americans',NULL,0,15,NULL,NULL,NULL,NULL,NULL,'060f5e5272eba0be8c14');
INSERT INTO "decisions" VALUES(6,19,'2027-01-06T04:55:48Z','Ana','person','Q205375','inventor',NULL,0,19,NULL,NULL,NULL,NULL,NULL,'25772cdba69aa907b5d7');
INSERT INTO "decisions" VALUES(7,14,'2027-01-06T04:55:48Z','Ana','person','Q1033','Nigeria',NULL,0,14,NULL,NULL,NULL,NULL,NULL,'f8a56681f51346826f84');
INSERT INTO "decisions" VALUES(8,16,'2027-01-06T04:55:48Z','Ana','person','Q2374149','botanist',NULL,0,16,NULL,NULL,NULL,NULL,NULL,'5c66a600acc76aa0d308');
INSERT INTO "decisions" VALUES(9,17,'2027-01-06T04:55:48Z','Ana','person','Q169470','physicist',NULL,0,17,NULL,NULL,NULL,NULL,NULL,'4729d7dc7852d5812972');
INSERT INTO "decisions" VALUES(10,18,'2027-01-06T04:55:48Z','Ana','person','Q81096','engineer',NULL,0,18,NULL,NULL,NULL,NULL,NULL,'18909a09630a9ce47740');
INSERT INTO "decisions" VALUES(11,20,'2027-01-06T04:55:48Z','Ana','person','Q170790','mathematician',NULL,0,20,NULL,NULL,NULL,NULL,NULL,'af1970e46efc3b49c20c');
INSERT INTO "decisions" VALUES(12,1,'2027-01-06T04:55:48Z','Ana','person','Q900','Odessa Marchbank',NULL,0,1,NULL,'{"name":["Odessa Marchbank"],"aliases":["Dessa Vane"],"birth":["1850-04-02"],"death":["1931"],"occupation":["chemist; poet"],"fields":["botany"],"institutions":["Lakeside University"],"gender":["female"],"citizenships":["Nigeria"],"ethnic_groups":["African American"]}',NULL,'ethnic_group gender','Same dates.','ba5a287622d826258b5a');
INSERT INTO "decisions" VALUES(13,2,'2027-01-06T04:55:48Z','Ana','person','new',NULL,NULL,0,2,NULL,'{"name":["Imani Voss"],"birth":["c. 1860"],"death":["1940"],"occupation":["botanist"],"gender":["female"],"citizenships":["United States"]}',NULL,NULL,NULL,'51a2c46fc56a824995ce');
INSERT INTO "decisions" VALUES(14,6,'2027-01-06T04:55:48Z','Ana','person','skip',NULL,NULL,0,6,NULL,'{"name":["Tendai Orrick"],"birth":["1882"],"death":["1960"],"occupation":["poet"]}',NULL,NULL,NULL,'2a9a0c352e972ae85af2');
INSERT INTO "decisions" VALUES(15,3,'2027-01-06T04:55:50Z','Ana','person','new',NULL,NULL,0,3,NULL,'{"name":["Kofi Tarkwell"],"birth":["1871"],"death":["1950"],"occupation":["physicist"]}',NULL,NULL,NULL,'1b379d29c56a824995ce');
INSERT INTO "decisions" VALUES(16,4,'2027-01-06T04:55:52Z','Bo','person','new',NULL,NULL,0,4,NULL,'{"name":["Selam Quillon"],"birth":["1975-06-12"],"occupation":["engineer"],"gender":["female"],"citizenships":["Nigeria"],"identifiers":["P496 0000-0002-1825-0097"]}',NULL,'citizenship gender',NULL,'150115047cd4a03e4d3c');
INSERT INTO "decisions" VALUES(17,21,'2027-01-06T04:55:52Z','Bo','person','new',NULL,NULL,0,21,NULL,'{"name":["Zuri Ashgrove"],"aliases":["Zuri Penhale"],"birth":["1868"],"institutions":["Lakeside University"],"identifiers":["P2174 4711","P1329 +1-555-0100","P69 Q801"]}',NULL,NULL,NULL,'0b8c3ea502f77cc26baf');
CREATE TABLE edits (
    marker TEXT PRIMARY KEY,  -- stands in the edit's summary
    batch TEXT NOT NULL REFERENCES batches,
    wiki TEXT NOT NULL,
    approval TEXT NOT NULL,
    decision INTEGER NOT NULL,
    catalogue TEXT NOT NULL,
    reviewer TEXT NOT NULL,
    state TEXT NOT NULL,
    is_create INTEGER NOT NULL,
    qid TEXT NOT NULL,  -- empty until a create is known to have landed
    merged_into TEXT NOT NULL,
    base_revision INTEGER NOT NULL,
    revision INTEGER NOT NULL,
    sent TEXT NOT NULL,  -- by the wiki's clock
    edit_count INTEGER NOT NULL,  -- the account's, before sending
    fate TEXT NOT NULL,
    checked TEXT NOT NULL,
    record BLOB NOT NULL,  -- JSON
    plan BLOB NOT NULL  -- JSON
);
INSERT INTO "edits" VALUES('mb-4426c30a1f05','3d4059119661','wiki.example/w/api.php','p88c949e22b4b9e06',12,'people','Ana','saved',0,'Q900','',1,18,'2027-01-06T04:55:49Z',0,'standing','',CAST('{"row":1,"key":"a370bc491201acc9","name":"Odessa Marchbank","aliases":["Dessa Vane"],"birth":[1850,4,2,11,false,false],"death":[1931,0,0,9,false,false],"occupation":"chemist; poet","fields":["botany"],"institutions":["Lakeside University"],"gender":"female","citizenships":["Nigeria"],"ethnic_groups":["African American"]}' AS BLOB),CAST('{"qid":"Q900","aliases":["Dessa Vane"],"statements":[{"prop":"P569","value":[1850,4,2,11,false,false],"references":[{"url":"https://archive.example.org/people","retrieved":[2020,6,9,11,false,false]}]},{"prop":"P570","value":[1931,0,0,9,false,false],"references":[{"url":"https://archive.example.org/people","retrieved":[2020,6,9,11,false,false]}]},{"prop":"P106","value":"Q49757","references":[{"url":"https://archive.example.org/people","retrieved":[2020,6,9,11,false,false]}],"label":"poet"},{"prop":"P101","value":"Q800","references":[{"url":"https://archive.example.org/people","retrieved":[2020,6,9,11,false,false]}],"label":"botany"},{"prop":"P1416","value":"Q801","references":[{"url":"https://archive.example.org/people","retrieved":[2020,6,9,11,false,false]}],"label":"Lakeside University"},{"prop":"P27","value":"Q1033","references":[{"url":"https://archive.example.org/people","retrieved":[2020,6,9,11,false,false]}],"label":"Nigeria"},{"prop":"P21","value":"Q6581072","references":[{"url":"https://archive.example.org/people","retrieved":[2020,6,9,11,false,false]}],"label":"female"},{"prop":"P172","value":"Q49085","references":[{"url":"https://archive.example.org/people","retrieved":[2020,6,9,11,false,false]}],"label":"African Americans"}],"sourced":[{"prop":"P106","value":"Q593644","references":[{"url":"https://archive.example.org/people","retrieved":[2020,6,9,11,false,false]}],"label":"chemist"}]}' AS BLOB));
INSERT INTO "edits" VALUES('mb-480d76c275a2','3d4059119661','wiki.example/w/api.php','pc746bedffab305f9',13,'people','Ana','saved',1,'Q900000001','',0,20,'2027-01-06T04:55:49Z',1,'standing','',CAST('{"row":2,"key":"336cde9ea337b979","name":"Imani Voss","birth":[1860,0,0,9,true,false],"death":[1940,0,0,9,false,false],"occupation":"botanist","gender":"female","citizenships":["United States"]}' AS BLOB),CAST('{"labels":{"mul":"Imani Voss","en":"Imani Voss"},"description":"botanist (c. 1860–1940)","statements":[{"prop":"P31","value":"Q5","references":[{"url":"https://archive.example.org/people","retrieved":[2020,6,9,11,false,false]}],"label":"human"},{"prop":"P569","value":[1860,0,0,9,true,false],"references":[{"url":"https://archive.example.org/people","retrieved":[2020,6,9,11,false,false]}]},{"prop":"P570","value":[1940,0,0,9,false,false],"references":[{"url":"https://archive.example.org/people","retrieved":[2020,6,9,11,false,false]}]},{"prop":"P106","value":"Q2374149","references":[{"url":"https://archive.example.org/people","retrieved":[2020,6,9,11,false,false]}],"label":"botanist"},{"prop":"P27","value":"Q30","references":[{"url":"https://archive.example.org/people","retrieved":[2020,6,9,11,false,false]}],"label":"United States"}]}' AS BLOB));
INSERT INTO "edits" VALUES('mb-7dcfc282d53b','458dd51608b0','wiki.example/w/api.php','pe1df4d2d3bc129ed',15,'people','Ana','handed over',1,'','',0,0,'2027-01-06T04:55:51Z',0,'standing','',CAST('{"row":3,"key":"9a93c3921b528ae1","name":"Kofi Tarkwell","birth":[1871,0,0,9,false,false],"death":[1950,0,0,9,false,false],"occupation":"physicist"}' AS BLOB),CAST('{"labels":{"mul":"Kofi Tarkwell","en":"Kofi Tarkwell"},"description":"physicist (1871–1950)","statements":[{"prop":"P31","value":"Q5","references":[{"url":"https://archive.example.org/people","retrieved":[2020,6,9,11,false,false]}],"label":"human"},{"prop":"P569","value":[1871,0,0,9,false,false],"references":[{"url":"https://archive.example.org/people","retrieved":[2020,6,9,11,false,false]}]},{"prop":"P570","value":[1950,0,0,9,false,false],"references":[{"url":"https://archive.example.org/people","retrieved":[2020,6,9,11,false,false]}]},{"prop":"P106","value":"Q169470","references":[{"url":"https://archive.example.org/people","retrieved":[2020,6,9,11,false,false]}],"label":"physicist"}]}' AS BLOB));
CREATE TABLE exports (
    path TEXT PRIMARY KEY,  -- relative if inside the workspace
    digest TEXT NOT NULL  -- of the file as last written or imported
);
INSERT INTO "exports" VALUES('r.csv','a0b637e3d5046760f07a6c864592c41f408164fe7d374b22c7c834bb01774902');
INSERT INTO "exports" VALUES('review.csv','8848fdd2e6eafaeb70221075356806b12fc0f0c6eb0b85c5f11543a2f495b55f');
INSERT INTO "exports" VALUES('review.xlsx','7d6043e0991d7ed6cf06a87b5641baa85e1290d9c33a5756bb0f716a2929141b');
CREATE TABLE measured_shares (
    series TEXT NOT NULL,
    measurement INTEGER NOT NULL REFERENCES measurements (id),
    known REAL NOT NULL,
    shares TEXT NOT NULL,
    PRIMARY KEY (series, measurement)
);
INSERT INTO "measured_shares" VALUES('["all", [], "people of all eras", "fractional", "region", ""]',1,1.0,'{"Africa": 1.0}');
INSERT INTO "measured_shares" VALUES('["all", [], "people of all eras", "fractional", "north_south", ""]',1,1.0,'{"Global South": 1.0}');
INSERT INTO "measured_shares" VALUES('["all", [], "people of all eras", "fractional", "country", ""]',1,1.0,'{"Nigeria": 1.0}');
INSERT INTO "measured_shares" VALUES('["all", [], "people of all eras", "fractional", "gender", ""]',1,1.0,'{"women": 1.0}');
INSERT INTO "measured_shares" VALUES('["all", [], "people of all eras", "fractional", "region_gender", ""]',1,1.0,'{"Africa, women": 1.0}');
INSERT INTO "measured_shares" VALUES('["all", [], "people of all eras", "fractional", "ethnic_group", ""]',1,0.0,'{}');
INSERT INTO "measured_shares" VALUES('["scientists", ["Q1650915"], "people of all eras", "fractional", "region", ""]',1,1.0,'{"Africa": 1.0}');
INSERT INTO "measured_shares" VALUES('["scientists", ["Q1650915"], "people of all eras", "fractional", "north_south", ""]',1,1.0,'{"Global South": 1.0}');
INSERT INTO "measured_shares" VALUES('["scientists", ["Q1650915"], "people of all eras", "fractional", "country", ""]',1,1.0,'{"Nigeria": 1.0}');
INSERT INTO "measured_shares" VALUES('["scientists", ["Q1650915"], "people of all eras", "fractional", "gender", ""]',1,1.0,'{"women": 1.0}');
INSERT INTO "measured_shares" VALUES('["scientists", ["Q1650915"], "people of all eras", "fractional", "region_gender", ""]',1,1.0,'{"Africa, women": 1.0}');
INSERT INTO "measured_shares" VALUES('["scientists", ["Q1650915"], "people of all eras", "fractional", "ethnic_group", ""]',1,0.0,'{}');
INSERT INTO "measured_shares" VALUES('["software developers", [], "people of all eras", "fractional", "region", ""]',1,0.0,'{}');
INSERT INTO "measured_shares" VALUES('["software developers", [], "people of all eras", "fractional", "north_south", ""]',1,0.0,'{}');
INSERT INTO "measured_shares" VALUES('["software developers", [], "people of all eras", "fractional", "country", ""]',1,0.0,'{}');
INSERT INTO "measured_shares" VALUES('["software developers", [], "people of all eras", "fractional", "gender", ""]',1,0.0,'{}');
INSERT INTO "measured_shares" VALUES('["software developers", [], "people of all eras", "fractional", "region_gender", ""]',1,0.0,'{}');
INSERT INTO "measured_shares" VALUES('["software developers", [], "people of all eras", "fractional", "ethnic_group", ""]',1,0.0,'{}');
INSERT INTO "measured_shares" VALUES('["engineers", [], "people of all eras", "fractional", "region", ""]',1,0.0,'{}');
INSERT INTO "measured_shares" VALUES('["engineers", [], "people of all eras", "fractional", "north_south", ""]',1,0.0,'{}');
INSERT INTO "measured_shares" VALUES('["engineers", [], "people of all eras", "fractional", "country", ""]',1,0.0,'{}');
INSERT INTO "measured_shares" VALUES('["engineers", [], "people of all eras", "fractional", "gender", ""]',1,0.0,'{}');
INSERT INTO "measured_shares" VALUES('["engineers", [], "people of all eras", "fractional", "region_gender", ""]',1,0.0,'{}');
INSERT INTO "measured_shares" VALUES('["engineers", [], "people of all eras", "fractional", "ethnic_group", ""]',1,0.0,'{}');
CREATE TABLE measurements (
    id INTEGER PRIMARY KEY,
    measured_at TEXT NOT NULL,
    source TEXT NOT NULL,
    as_of TEXT NOT NULL,
    digest TEXT NOT NULL UNIQUE,
    result BLOB NOT NULL
);
INSERT INTO "measurements" VALUES(1,'2027-01-06T04:55:53Z','the index old.index (3 people)','2027-01-06','0098acda74f6480380206523d4bdbf7b230d89538c4285b80bb8d5e6f1592c95',X'1F8B08000000000000FFED59CB6EA33014FD15E4552BA5158490D76E56B31BA99A59CDA8420E3860D5C1D4364DAB28FF3ED7061288F2A09A7484A564E5F73DF7FAF8FA386CD08AA894C768BE4192172222688E544A1C9AC5E4DDE12C7E2C4B77BE93139E33728F0608CB902F61E0D01D4E1E5CEFC11D43E38A605908128758B5BA7EB9A37910CC03FF370C8A78CA85EE2F1773F8D2C18C394460697A8B4CD12C81FEA5C091A23CC30CDA17581246332201E67680728623B0B3F828ABAF051154F7FD79865A4A706CD6D10D1B94F3BC6058AF048B8229588DBC11F1C133F0D4AF4C12F01FCA451663A5CBEE00F1282A7233CF2C0CB3DE2356C4BA57D7181609912A6C0DDB6CB783038B32A2045C9280A669D86B1886F269C3E869E67AA86D1E3D79E3C09D79816E3F0E04EDEC3A777A857B34F78E80E34BB5C68238318484F19C88364A0883896415927328BD890B665C70F2C99BFAD3E9549782D1743819B907F03F113D9225B0EBFF006BEAB9B37177FB006D21087E89F9DA6CFB06FC07B2E004B872944A315D914C96E41224D1853D5BA10D6A8A2BE0B0A6D74B06CBC2463C425C57544A43F4A1DEFD92D086776B0AC7B150614DF992E275AB20926011A53A24A6232AE03065056350167C7D92F3478126821739A0FCB61434C2F5F9AB10CA149851956B3061D5A80D823D7D3C4AEB3B8742C5C31C0BAAE06C961D10BF9846FAC86B0344284C21084BCC2481934C44B8A28C990896E38D09C82121837C02D3DC47FFE0D718B3E27A888928059E8A37CC42C6D77AD6D01D07A399EF8DFCC964E84F464163484A93B49AD688E88177FB50872D4F5F29EC14425B48369FE24706892F0D21C9AAD40292B4D1D64CF9CEF80233E767E584C90E37BE94A7E1DA7C31C1151F1670658FB4E6C90F9AC09D7C4B295F9C521202DA4C58C0901DD09A206B0E17E7EDC669DFA7D7CE20A52209AD61C921DEB63E193837D268E1F7C539059E83198DC232F617C56C53CA9A17D455A5EC7989D57A5B7557E2F0DE3AAAC4C1952BC33FF716B457901BB5BD53E9FD55E027E9D14188F78F23D6EA71EBE9724187F78F2AB6C971EB19725E60F58F2056A971EBD9D14985F78F24368B71EB39D34584EF29D314E1E66BC2FF14E147BF217457E380BD52E34D2FAEAFC52F3C252E7AD14134DAE2CA0541638B1BE76F5D5BBCE8743BD8E24C97B4D50F5F9A5F166D4B56A7B05B93A24E396045623A05DE8674749EF517FE28EEF7C1ED57EA79DEFE055DDC3A0059230000');
CREATE TABLE memory (
    name TEXT PRIMARY KEY,
    value TEXT NOT NULL
);
INSERT INTO "memory" VALUES('linked_with','');
INSERT INTO "memory" VALUES('account on wiki.example/w/api.php','bot PeopleBot');
CREATE TABLE mentions (
    number INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    kind TEXT NOT NULL,
    catalogue TEXT NOT NULL,  -- empty for a term
    ranking INTEGER NOT NULL REFERENCES rankings,
    revised INTEGER NOT NULL DEFAULT 0,  -- whether the candidates or the facts have ever changed
    lot INTEGER,  -- which bulk acceptance took it or drew it for the sample
    sampled INTEGER NOT NULL DEFAULT 0,
    problem TEXT NOT NULL DEFAULT '',  -- why the wiki refused the edit
    created TEXT NOT NULL DEFAULT '',  -- the item that was made for this person
    -- The rest follows from the other tables, and is kept for finding rows quickly.
    suggestion TEXT NOT NULL,
    state TEXT NOT NULL,
    position INTEGER NOT NULL DEFAULT 0,  -- for a term, minus the number of its rows
    words TEXT NOT NULL,
    verdicts TEXT NOT NULL
);
INSERT INTO "mentions" VALUES(1,'p88c949e22b4b9e06','person','people',1,0,NULL,0,'','','match','linked',1,'odessa marchbank','name agrees;birth agrees;death unknown;occupation agrees;field unknown;institution unknown;citizenship unknown;gender unknown;');
INSERT INTO "mentions" VALUES(2,'pc746bedffab305f9','person','people',2,0,NULL,0,'','Q900000001','new','new',2,'imani voss','');
INSERT INTO "mentions" VALUES(3,'pe1df4d2d3bc129ed','person','people',3,0,NULL,0,'','','new','new',3,'kofi tarkwell','');
INSERT INTO "mentions" VALUES(4,'pb009022c6650752a','person','people',4,0,NULL,0,'','','new','new',4,'selam quillon','');
INSERT INTO "mentions" VALUES(5,'p8bbeb0bfae47a9a2','person','people',5,0,NULL,0,'','','new','do-not-publish',5,'nuru halloway','');
INSERT INTO "mentions" VALUES(6,'pb0043743963e2fb5','person','people',6,0,NULL,0,'','','match','skipped',6,'tendai orrick','name agrees;birth agrees;death unknown;occupation unknown;');
INSERT INTO "mentions" VALUES(7,'pf549f79e78d7c18a','person','people',7,0,NULL,0,'','','match','open',7,'yewande prewitt','name agrees;birth agrees;death agrees;occupation conflicts;field unknown;institution unknown;citizenship agrees;gender agrees;');
INSERT INTO "mentions" VALUES(8,'p985da83c5b5fc7dc','person','people',8,0,NULL,0,'','','new','open',8,'amara lindqvist','');
INSERT INTO "mentions" VALUES(9,'pb17e6aabc2009a2a','person','people',9,0,NULL,0,'','','new','open',9,'bongani fairlie','');
INSERT INTO "mentions" VALUES(10,'tafd3475723a92d6f','occupation','',10,0,NULL,0,'','','match','linked',-2,'chemist','name agrees;kind agrees;');
INSERT INTO "mentions" VALUES(11,'t32c6b8635a58f40e','occupation','',11,0,NULL,0,'','','match','linked',-2,'poet','name agrees;kind agrees;');
INSERT INTO "mentions" VALUES(12,'te595800555ad97d4','field','',12,0,NULL,0,'','','match','linked',-2,'botany','name agrees;kind agrees;');
INSERT INTO "mentions" VALUES(13,'td35a2ab5814d6ee3','institution','',13,0,NULL,0,'','','match','linked',-3,'lakeside university','name agrees;kind agrees;');
INSERT INTO "mentions" VALUES(14,'t2fc6f4c5e99114cc','citizenship','',14,0,NULL,0,'','','unsure','linked',-1,'nigeria','name agrees;');
INSERT INTO "mentions" VALUES(15,'t2a4640223c108f5e','ethnic_group','',15,0,NULL,0,'','','unsure','linked',-2,'african american','name agrees;kind agrees;');
INSERT INTO "mentions" VALUES(16,'t1f4ce54fb1ad7f04','occupation','',16,0,NULL,0,'','','match','linked',-1,'botanist','name agrees;kind agrees;');
INSERT INTO "mentions" VALUES(17,'t8c388b03417a5fbd','occupation','',17,0,NULL,0,'','','match','linked',-1,'physicist','name agrees;kind agrees;');
INSERT INTO "mentions" VALUES(18,'tc7f3d315c816c1d1','occupation','',18,0,NULL,0,'','','match','linked',-1,'engineer','name agrees;kind agrees;');
INSERT INTO "mentions" VALUES(19,'t99ef87edc184e742','occupation','',19,0,NULL,0,'','','match','linked',-2,'inventor','name agrees;kind agrees;');
INSERT INTO "mentions" VALUES(20,'te0c3dd3418ef0654','occupation','',20,0,NULL,0,'','','match','linked',-1,'mathematician','name agrees;kind agrees;');
INSERT INTO "mentions" VALUES(21,'p26a591d0aa02a7a5','person','bare',21,0,NULL,0,'','','new','new',10,'zuri ashgrove','');
CREATE TABLE outcomes (
    wiki TEXT NOT NULL,
    approval TEXT NOT NULL,
    name TEXT NOT NULL,
    state TEXT NOT NULL,
    digest TEXT NOT NULL,  -- of the approval; empty if the row must be looked at again
    held TEXT NOT NULL,  -- JSON: a list of [fact, reason, remedy]
    PRIMARY KEY (wiki, approval)
) WITHOUT ROWID;
INSERT INTO "outcomes" VALUES('wiki.example/w/api.php','p26a591d0aa02a7a5','Zuri Ashgrove','ready to write','','[["P1329","this wiki has no P1329 of the type external-id","Correct it in the table or in review."],["P69","this wiki has no P69 of the type external-id","Correct it in the table or in review."]]');
INSERT INTO "outcomes" VALUES('wiki.example/w/api.php','p88c949e22b4b9e06','Odessa Marchbank','written','b5b12f45da4c6c80','[]');
INSERT INTO "outcomes" VALUES('wiki.example/w/api.php','pb009022c6650752a','Selam Quillon','ready to write','','[["birth","''1975-06-12'' is sensitive, as the person may be alive, and lacks a reviewer''s approval","In review, put ''birth'' in approve_sensitive."]]');
INSERT INTO "outcomes" VALUES('wiki.example/w/api.php','pc746bedffab305f9','Imani Voss','written','804ef358a89893bf','[["gender","''female'' is sensitive and lacks a reviewer''s approval","In review, put ''gender'' in approve_sensitive."]]');
INSERT INTO "outcomes" VALUES('wiki.example/w/api.php','pe1df4d2d3bc129ed','Kofi Tarkwell','handed over to QuickStatements','','[["person","an edit for this person was handed over to QuickStatements in batch 458dd51608b0","Run those commands, or take them back with ''minoritybot plan --release 458dd51608b0''."]]');
CREATE TABLE raised_doubts (
    wiki TEXT NOT NULL,
    approval TEXT NOT NULL,
    doubt TEXT NOT NULL,
    decision INTEGER NOT NULL,
    PRIMARY KEY (wiki, approval, doubt)
) WITHOUT ROWID;
CREATE TABLE rankings (
    number INTEGER PRIMARY KEY,
    ranking BLOB NOT NULL  -- JSON, compressed with zlib
);
INSERT INTO "rankings" VALUES(1,X'785E6D91DB6E83300C865F05F93A9DE80E52E11976D02E7685B830890B166058123A7555DF7D09A36BABF52A89FDFB8B7FFB002D8B811C46B26E1050D093780EB71CDE0C3987C90B5ADD54286D48BAA9AEC92DF91EBD6E4250A31836E8C9415E1CE09323EF3D4BD390EBB0A2EE366BB443851577ECF790A77759966D14D08E0D89A6402A40B0A7C0C0DA5260AB5B0DFDEBB15405546C7D6CECAF70BD794A57E9E32ABD0FD1F880283384B36C925686AFE87D9D3DACC3316707ADA71167AB1724DD50CFCEAB641CC847EFBFEFB962CBD4992B5E357894FD89C81226E7A70579FEF5195B72C176F221BC0B6B8803599AD0ECF99BC4353C5E815FB926CB7892D52486EC95624B3D76717A50960A96ED40355849E601A80B83716F6727C7F2F803D2D4AC54');
INSERT INTO "rankings" VALUES(2,X'785EAB56CACECC4B51B2522A482D2ACECF53D251CA4DCD2BC904B2AC943C7313F33215C2F28B8B81C2C5A5E9E9A9C55099BCD472A55A0056791419');
INSERT INTO "rankings" VALUES(3,X'785EAB56CACECC4B51B2522A482D2ACECF53D251CA4DCD2BC904B2AC94BCF3D3321542128BB2CB5373728032C5A5E9E9A9C550C9BCD472A55A0098D5154F');
INSERT INTO "rankings" VALUES(4,X'785EAB56CACECC4B51B2522A482D2ACECF53D251CA4DCD2BC904B2AC94825373127315024B337372C032C5A5E9E9A9C550C9BCD472A55A0099E81556');
INSERT INTO "rankings" VALUES(5,X'785EAB56CACECC4B51B2522A482D2ACECF53D251CA4DCD2BC904B2AC94FC4A8B4A153C127372F2CB132B8132C5A5E9E9A9C550C9BCD472A55A009C1A156B');
INSERT INTO "rankings" VALUES(6,X'785E6D8FD16AC3300C457FA5E8D98CB41BA3CE4F8CC2DE421E645BA422899C3ACEC608FDF729A68C96EE4996EFD5E1DE157A9600354C94E628606024C9ACAF1A3E4902F2EE2325F6BD2AF3D27534DFC411B33FEBA747091C30D30C75B3C28537D8C956AFAA0DE868F80734A5E8D0F1C0F907EAEAC55AFB6680BE389078524C0382232900BB440A364F511EA3B5A601C7296F79FE4EF6C7E341F7323643202C86457A89DF5BD3BD7DAF7414357ABF4C58BADD5BA648B9585A03B792E062925DC15EDBEB2FA26E6499');
INSERT INTO "rankings" VALUES(7,X'785E6D51414EC3400CFC4AE473840A1748DE80101C38A02A0767E3A6561327EC6E5A95AA127FE087BC047B1520AA9ACB4EECF1C8333EC18EA5811246F26110C8A12789ACA884373AA034943D7B3A708CDA0B53DB5298DB3D46B7D5A2531237182940B93EC13B9BDC4BB1BAD35E87357557A5463FD45873C7F108E5EAA6D02F07DA7343E24885D620D8934A60EB49A5F32BEB5C2E58E56BA8D947DBEA6FECF6A158E97F7A8CD0105E108AFB44B0C7088373D388C9A49A1B64D3B18BB680DB52CF21E5E0D852526C031BA6AED1EA243B190E36550F11E5A820F55934B238CD8AFFAC47DC5150C3D9ABF05EE3B728E611C7913F48C296C7A597276EC9336AE917997E4B7A25BFE46DA8C7CEC29B4155E5305F2805917D7F7E65C970BEB06BF75B5A3B57E71FB4B2B11E');
INSERT INTO "rankings" VALUES(8,X'785EAB56CACECC4B51B2522A482D2ACECF53D251CA4DCD2BC904B2AC941C73138B12157C80F2856599C52540B9E2D2F4F4D462A8745E6AB9522D00C6E91620');
INSERT INTO "rankings" VALUES(9,X'785EAB56CACECC4B51B2522A482D2ACECF53D251CA4DCD2BC904B2AC949CF2F3D213F33215DC12338B7232538172C5A5E9E9A9C550E9BCD472A55A00C46815FA');
INSERT INTO "rankings" VALUES(10,X'785E558EDD0A83300C85DF25D7320653C1BEC5AE4B2F621B34CCB6CE566188EFBEEC17BD3B3949BE7356B87170A0205A3B8F98390628C053782B05B627CF298B97E6AEA3F4B53D66DB8B69313876982981D22BDCF985BA56CDA52E4B590FD8D270A08C536CB1E581F303D4F9D4347555002DEC2858128686809EE415BB89842A11FF063F650AFD69BDBB3AD4DF0DC66C667B02F4194BEB');
INSERT INTO "rankings" VALUES(11,X'785E558ECD0AC2301084DF65CF4104959ABC85E792C32659E2627E6A9B16A4F4DD8D55B1DE76BE616667861B27070AB2B563878573020191D27A29E832950A86D17B1A3E2C62B1D70A2D26C70E0B0DA0DA19EEFCEAB91C65736AAA1BD050F835747D366838707980DAEFA43C1F04D0C48E92A59A6F2161A49A43DF536D14DFD7EB022DDAF7D08DFFB77823B45EF4F204F4EF46E8');
INSERT INTO "rankings" VALUES(12,X'785E4D8EC10AC2300C86DF25E722BD08B66FE179F490AE7106BB4CD73A1863EF6E6413770A7CC9FFE75BE0C192C0C38D292730D093541E44491C2ACAACA8BCBB8ECA4E7BACED5D618B923861A502BE59E0C5DF92EBC55ADD658C948F0DCF71881839739DC1DB9373EE6C80264E242D69BE01C19E3489DD48DA68FECF778B609ACDF470F353DE66086B583F68134334');
INSERT INTO "rankings" VALUES(13,X'785E758FB10E82400C865FC574BE181C4CE49EC1C5C189DCD0E31A6C80A2DC416208EF6EC10513D9DAFEFDBFFE9DA06609608125264E43E24EC0404BB25616AE5853E44087BBF0487DE4F4563D0E55456A58575A4CE54387254AE0808922D86282172FDCDB253BA9D6A0A76617F7EC3B8F9E9B056EB3639EE7670334EA592949610508B6A418AC7A52BCD989F52FAC33C5F7C78DFBF7D96DE7DCECE60F68A15F63');
INSERT INTO "rankings" VALUES(14,X'785E558EC18AC24010447FA5E98B974122C282F98885C5A3E4D0C9B463B349779C99ACB8E2BF6F0B0AEEF515F5AA6EF82D1AB1C541AAFCB29693CC187062AD62EAFC5312672167654989CB132F5A96CC4E07D228912A176C0F373CCB43F6B569B65B0F47EA79FC2799B3F5D4CB28F58A6DB3DE05E41F89AC037BFD804AD3434A29B30BC3DBFAEB47D7DDBB806AD50BB8B78921DBA50065063BC2CC368F0C979341148ED0F3D13CA916E9BA2AF094384EA4014461B3FB68D678FF0325825706');
INSERT INTO "rankings" VALUES(15,X'785E6D8FCB0AC23010457F25CC3A880B0BB6BB7E82EB5264DA4CEB603BD1245544FC77A73E40C5559239E4CCBD57D8B3382880D24EB8DDF6C14F07B0309224F6A2A0EC02B728A61CE9715118A7BEA7F8E293C429904E953976982842515DE1C8B376B3CA97EB4CE9800D0D7F7451D921F8061B1E385DA0582EF23CCB2CD0891D494B2AAB40709C57601F48F5F65FA8DF9C116A5B3DDB7D7C7CD634EF9A5FCFBABED516C427DD09A5E9B04DC67726ED389AD963F4C4E18C976882A6A333B905DCEECD1E6BD0');
INSERT INTO "rankings" VALUES(16,X'785E558FDB0A83300C86DF25D765EC2048FB16BB965EA46D70619A3A5B8521BEFBBA0343EF923FC9C79705EE2C010C44EFA701334701053DC9A732E06246E1944B98A6B6A5F4CB7BCCFE56428F123860A604A659E0C16FD6F57CA9AB53A5CBBC4347DD9E338CD1A1E38EF313CCF1A075552BA0990389A7426940B0A7728BED4885ABB6127F1FAB9AAFFA666FF7C3A6B176B5EB0B996E4DF6');
INSERT INTO "rankings" VALUES(17,X'785E5D8FCD0A83301084DF65CFA158288A798B9E430E9B64894B4DB42616447CF7A63F50ED6D7766F76366851B470712066BE711330F1104048AEF49C2D82D892DA75CD4347B4FE96B04CCB62BA2C5E8D861A60452AD70E717EC7AAEDB4B5315BB4743FD1F679C0683867BCE0BC8EAD4B64D2D801EEC285A2A140511039567F41315AE38A4F825D2427DD2EF2E0F35768BD69BDE9EDD204FB5');
INSERT INTO "rankings" VALUES(18,X'785E558F4B0E83300C44EFE235AAE8A622B945D7280B9358A955E25008952AC4DDEB7ED4C26E3C633F8D17B8B204B090BD9F072C9C052A48246F658124B2108D6A4E738C347DFD84C55FD4F4288103169AC0B60BDCF8C53A37C7DA9C34EDB1A37E4F19C6DC61C73D9707D8FA604C5301DD39907852440B8289F414E3480AD5F0DFE0275DD57E7A6FF6760F6C06E756B73E01BD824D01');
INSERT INTO "rankings" VALUES(19,X'785E558FCD0A83400C84DF25E7A5485B11F72D7A963DC4DD6043356B7515447CF7A63F14BD4D66928FC90A0F960016A2F7538F89A380818EE4A32CB0CCAAE3A0E638350D8D3FBFC3E4EF6A7A94C001138D60AB159EFC66DDCE597E29728D5BACA93D62FA21D65873CB69019B9DCAB2B81AA099038927855420D891DE62339062CDBEC3BF8E33D5B7F96EEFF0C26E706E73DB0B79A14E02');
INSERT INTO "rankings" VALUES(20,X'785E6D8FB10E83300C44FFC57354D1A551F2179D510693586095044A42A50AF1EF35ED50A8BA583E9FFC74B7C08D53000B83F7F3888587040A22A5F7662162E948067BC6CDC973DB52FE9ABE93A3C7143860A10CB65EE0CE1BF07AD6953695D83D36D4FF618DD3D060C33D9727D8EA648CBE28A007074A9E845443C24802C07622614BAE9F3447ED54FD69B3FB38D4DA09E756B7BE0033E85586');
INSERT INTO "rankings" VALUES(21,X'785EAB56CACECC4B51B2522A482D2ACECF53D251CA4DCD2BC904B2AC94A24A8B32151C8B33D28BF2CB528132C5A5E9E9A9C550C9BCD472A55A009C331569');
CREATE TABLE records (
    id TEXT PRIMARY KEY,  -- from the catalogue's name and the record's key
    catalogue TEXT NOT NULL REFERENCES catalogues,
    row INTEGER NOT NULL,
    record TEXT NOT NULL,  -- with row 0, so that sorting the table changes no record
    terms TEXT NOT NULL DEFAULT '[]',  -- review.approval.Term; a qid only from the built-in lists
    searched INTEGER NOT NULL DEFAULT 0,
    retired INTEGER NOT NULL DEFAULT 0,
    hold TEXT NOT NULL DEFAULT '',  -- do_not_publish: own, carried (from an earlier or another row) or released
    position INTEGER NOT NULL DEFAULT 0  -- in the queue
);
INSERT INTO "records" VALUES('p88c949e22b4b9e06','people',1,'{"row":0,"key":"a370bc491201acc9","name":"Odessa Marchbank","aliases":["Dessa Vane"],"birth":[1850,4,2,11,false,false],"death":[1931,0,0,9,false,false],"occupation":"chemist; poet","fields":["botany"],"institutions":["Lakeside University"],"gender":"female","citizenships":["Nigeria"],"ethnic_groups":["African American"],"cells":{"group":"a"}}','[{"kind":"occupation","text":"chemist","qid":"","label":""},{"kind":"occupation","text":"poet","qid":"","label":""},{"kind":"field","text":"botany","qid":"","label":""},{"kind":"institution","text":"Lakeside University","qid":"","label":""},{"kind":"citizenship","text":"Nigeria","qid":"","label":""},{"kind":"gender","text":"female","qid":"Q6581072","label":"female"},{"kind":"ethnic_group","text":"African American","qid":"","label":""}]',1,0,'',1);
INSERT INTO "records" VALUES('pc746bedffab305f9','people',2,'{"row":0,"key":"336cde9ea337b979","name":"Imani Voss","birth":[1860,0,0,9,true,false],"death":[1940,0,0,9,false,false],"occupation":"botanist","gender":"female","citizenships":["United States"],"cells":{"group":"a"}}','[{"kind":"occupation","text":"botanist","qid":"","label":""},{"kind":"citizenship","text":"United States","qid":"Q30","label":"United States"},{"kind":"gender","text":"female","qid":"Q6581072","label":"female"}]',1,0,'',2);
INSERT INTO "records" VALUES('pe1df4d2d3bc129ed','people',3,'{"row":0,"key":"9a93c3921b528ae1","name":"Kofi Tarkwell","birth":[1871,0,0,9,false,false],"death":[1950,0,0,9,false,false],"occupation":"physicist","cells":{"group":"b"}}','[{"kind":"occupation","text":"physicist","qid":"","label":""}]',1,0,'',3);
INSERT INTO "records" VALUES('pb009022c6650752a','people',4,'{"row":0,"key":"fab5da98fcc0110c","name":"Selam Quillon","birth":[1975,6,12,11,false,false],"occupation":"engineer","gender":"female","citizenships":["Nigeria"],"source_url":"https://university.example.org/quillon","identifiers":{"P496":"0000-0002-1825-0097"},"cells":{"group":"b"}}','[{"kind":"occupation","text":"engineer","qid":"","label":""},{"kind":"citizenship","text":"Nigeria","qid":"Q1033","label":"Nigeria"},{"kind":"gender","text":"female","qid":"Q6581072","label":"female"}]',1,0,'',4);
INSERT INTO "records" VALUES('p8bbeb0bfae47a9a2','people',5,'{"row":0,"key":"0baa281bc4fc46d5","name":"Nuru Halloway","birth":[1880,0,0,9,false,false],"occupation":"inventor","do_not_publish":true,"cells":{"group":"b"}}','[{"kind":"occupation","text":"inventor","qid":"","label":""}]',1,0,'own',5);
INSERT INTO "records" VALUES('pb0043743963e2fb5','people',6,'{"row":0,"key":"2a5930b160e50571","name":"Tendai Orrick","birth":[1882,0,0,9,false,false],"death":[1960,0,0,9,false,false],"occupation":"poet","cells":{"group":"a"}}','[{"kind":"occupation","text":"poet","qid":"","label":""}]',1,0,'',6);
INSERT INTO "records" VALUES('pf549f79e78d7c18a','people',7,'{"row":0,"key":"0c7b8a9d4b5553b8","name":"Yewande Prewitt","birth":[1890,0,0,9,false,false],"death":[1970,0,0,9,false,false],"occupation":"chemist","fields":["botany"],"institutions":["Lakeside University"],"gender":"female","citizenships":["Nigeria"],"ethnic_groups":["African American"],"cells":{"group":"b"}}','[{"kind":"occupation","text":"chemist","qid":"","label":""},{"kind":"field","text":"botany","qid":"","label":""},{"kind":"institution","text":"Lakeside University","qid":"","label":""},{"kind":"citizenship","text":"Nigeria","qid":"Q1033","label":"Nigeria"},{"kind":"gender","text":"female","qid":"Q6581072","label":"female"},{"kind":"ethnic_group","text":"African American","qid":"","label":""}]',1,0,'',7);
INSERT INTO "records" VALUES('p985da83c5b5fc7dc','people',8,'{"row":0,"key":"d3a79cff7c98977d","name":"Amara Lindqvist","aliases":["Mara Lind"],"birth":[1892,0,0,9,false,false],"death":[1975,0,0,9,false,false],"occupation":"mathematician","gender":"female","citizenships":["United States"],"cells":{"group":"a"}}','[{"kind":"occupation","text":"mathematician","qid":"","label":""},{"kind":"citizenship","text":"United States","qid":"Q30","label":"United States"},{"kind":"gender","text":"female","qid":"Q6581072","label":"female"}]',1,0,'',8);
INSERT INTO "records" VALUES('pb17e6aabc2009a2a','people',9,'{"row":0,"key":"bb7b38b468a9f020","name":"Bongani Fairlie","birth":[1893,0,0,9,false,false],"death":[1980,0,0,9,false,false],"occupation":"inventor","cells":{"group":"a"}}','[{"kind":"occupation","text":"inventor","qid":"","label":""}]',1,0,'',9);
INSERT INTO "records" VALUES('p26a591d0aa02a7a5','bare',1,'{"row":0,"key":"87667e69e3ff1516","name":"Zuri Ashgrove","aliases":["Zuri Penhale"],"birth":[1868,0,0,9,false,false],"institutions":["Lakeside University"],"source_url":"https://archive.example.org/ashgrove","identifiers":{"P2174":"4711","P1329":"+1-555-0100","P69":"Q801"},"cells":{"Place of birth":"Lakeside","Awards":"Gold Medal"}}','[{"kind":"institution","text":"Lakeside University","qid":"","label":""}]',1,0,'',10);
CREATE TABLE tallies (
    state TEXT NOT NULL,
    kind TEXT NOT NULL,
    suggestion TEXT NOT NULL,
    catalogue TEXT NOT NULL,
    count INTEGER NOT NULL,
    PRIMARY KEY (state, kind, suggestion, catalogue)
) WITHOUT ROWID;
INSERT INTO "tallies" VALUES('do-not-publish','person','new','people',1);
INSERT INTO "tallies" VALUES('linked','citizenship','unsure','',1);
INSERT INTO "tallies" VALUES('linked','ethnic_group','unsure','',1);
INSERT INTO "tallies" VALUES('linked','field','match','',1);
INSERT INTO "tallies" VALUES('linked','institution','match','',1);
INSERT INTO "tallies" VALUES('linked','occupation','match','',7);
INSERT INTO "tallies" VALUES('linked','person','match','people',1);
INSERT INTO "tallies" VALUES('new','person','new','bare',1);
INSERT INTO "tallies" VALUES('new','person','new','people',3);
INSERT INTO "tallies" VALUES('open','citizenship','unsure','',0);
INSERT INTO "tallies" VALUES('open','ethnic_group','unsure','',0);
INSERT INTO "tallies" VALUES('open','field','match','',0);
INSERT INTO "tallies" VALUES('open','institution','match','',0);
INSERT INTO "tallies" VALUES('open','occupation','match','',0);
INSERT INTO "tallies" VALUES('open','person','match','people',1);
INSERT INTO "tallies" VALUES('open','person','new','bare',0);
INSERT INTO "tallies" VALUES('open','person','new','people',2);
INSERT INTO "tallies" VALUES('skipped','person','match','people',1);
CREATE TABLE uses (
    term INTEGER NOT NULL REFERENCES mentions,
    record TEXT NOT NULL REFERENCES records,
    PRIMARY KEY (term, record)
) WITHOUT ROWID;
INSERT INTO "uses" VALUES(10,'p88c949e22b4b9e06');
INSERT INTO "uses" VALUES(10,'pf549f79e78d7c18a');
INSERT INTO "uses" VALUES(11,'p88c949e22b4b9e06');
INSERT INTO "uses" VALUES(11,'pb0043743963e2fb5');
INSERT INTO "uses" VALUES(12,'p88c949e22b4b9e06');
INSERT INTO "uses" VALUES(12,'pf549f79e78d7c18a');
INSERT INTO "uses" VALUES(13,'p26a591d0aa02a7a5');
INSERT INTO "uses" VALUES(13,'p88c949e22b4b9e06');
INSERT INTO "uses" VALUES(13,'pf549f79e78d7c18a');
INSERT INTO "uses" VALUES(14,'p88c949e22b4b9e06');
INSERT INTO "uses" VALUES(15,'p88c949e22b4b9e06');
INSERT INTO "uses" VALUES(15,'pf549f79e78d7c18a');
INSERT INTO "uses" VALUES(16,'pc746bedffab305f9');
INSERT INTO "uses" VALUES(17,'pe1df4d2d3bc129ed');
INSERT INTO "uses" VALUES(18,'pb009022c6650752a');
INSERT INTO "uses" VALUES(19,'p8bbeb0bfae47a9a2');
INSERT INTO "uses" VALUES(19,'pb17e6aabc2009a2a');
INSERT INTO "uses" VALUES(20,'p985da83c5b5fc7dc');
CREATE INDEX edits_by_approval ON edits (approval);
CREATE INDEX edits_by_item ON edits (qid);
CREATE INDEX edits_by_batch ON edits (batch, state, is_create, fate);
CREATE INDEX outcomes_by_state ON outcomes (wiki, state);
CREATE INDEX outcomes_held ON outcomes (wiki, name, held) WHERE held != '[]';
CREATE INDEX records_by_catalogue ON records (catalogue, retired, row);
CREATE INDEX records_on_hold ON records (hold) WHERE hold != '';
CREATE INDEX mentions_in_queue ON mentions (state, kind, suggestion, catalogue, position);
CREATE INDEX decisions_by_mention ON decisions (mention);
CREATE TRIGGER decisions_never_change BEFORE UPDATE ON decisions BEGIN
    SELECT RAISE(ABORT, 'decisions are append-only');
END;
CREATE TRIGGER decisions_never_go BEFORE DELETE ON decisions BEGIN
    SELECT RAISE(ABORT, 'decisions are append-only');
END;
CREATE TRIGGER tally_new_mention AFTER INSERT ON mentions BEGIN
    INSERT INTO tallies VALUES (new.state, new.kind, new.suggestion, new.catalogue, 1)
    ON CONFLICT (state, kind, suggestion, catalogue) DO UPDATE SET count = count + 1;
END;
CREATE TRIGGER tally_changed_mention AFTER UPDATE OF state, suggestion ON mentions BEGIN
    UPDATE tallies SET count = count - 1
    WHERE (state, kind, suggestion, catalogue) = (old.state, old.kind, old.suggestion, old.catalogue);
    INSERT INTO tallies VALUES (new.state, new.kind, new.suggestion, new.catalogue, 1)
    ON CONFLICT (state, kind, suggestion, catalogue) DO UPDATE SET count = count + 1;
END;
COMMIT;
PRAGMA user_version = 1;
