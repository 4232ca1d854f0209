BEGIN TRANSACTION;
CREATE TABLE actions (
    table_id TEXT REFERENCES tables ON DELETE CASCADE, number INTEGER, action TEXT NOT NULL,
    PRIMARY KEY (table_id, number)
);
INSERT INTO "actions" VALUES('IuyXQ-630N1WCsZu',0,'{"type":"play","seat":0,"cards":["AS","3C","3S","4H","4S","5C","5D","6C","7H","8S","9H","JH","JS"],"rank":"7","count":12}');
INSERT INTO "actions" VALUES('IuyXQ-630N1WCsZu',1,'{"type":"challenge","seat":2,"claim":1}');
INSERT INTO "actions" VALUES('IuyXQ-630N1WCsZu',2,'{"type":"play","seat":2,"cards":["KD","KH","KS"],"rank":"K","count":3}');
INSERT INTO "actions" VALUES('IuyXQ-630N1WCsZu',3,'{"type":"challenge","seat":0,"claim":2}');
INSERT INTO "actions" VALUES('IuyXQ-630N1WCsZu',4,'{"type":"play","seat":2,"cards":["9D","9S"],"rank":"9","count":2}');
INSERT INTO "actions" VALUES('IuyXQ-630N1WCsZu',5,'{"type":"challenge","seat":0,"claim":3}');
INSERT INTO "actions" VALUES('IuyXQ-630N1WCsZu',6,'{"type":"play","seat":2,"cards":["QD","QH"],"rank":"Q","count":2}');
INSERT INTO "actions" VALUES('IuyXQ-630N1WCsZu',7,'{"type":"allow","seat":0,"claim":4}');
INSERT INTO "actions" VALUES('IuyXQ-630N1WCsZu',8,'{"type":"allow","seat":1,"claim":4}');
INSERT INTO "actions" VALUES('IuyXQ-630N1WCsZu',9,'{"type":"play","seat":3,"cards":["QC"],"rank":"Q","count":1}');
INSERT INTO "actions" VALUES('IuyXQ-630N1WCsZu',10,'{"type":"allow","seat":2,"claim":5}');
INSERT INTO "actions" VALUES('IuyXQ-630N1WCsZu',11,'{"type":"challenge","seat":0,"claim":5}');
INSERT INTO "actions" VALUES('IuyXQ-630N1WCsZu',12,'{"type":"play","seat":3,"cards":["AD","AH"],"rank":"A","count":2}');
INSERT INTO "actions" VALUES('IuyXQ-630N1WCsZu',13,'{"type":"allow","seat":2,"claim":6}');
INSERT INTO "actions" VALUES('IuyXQ-630N1WCsZu',14,'{"type":"pass","seat":0}');
INSERT INTO "actions" VALUES('IuyXQ-630N1WCsZu',15,'{"type":"challenge","seat":1,"claim":6}');
INSERT INTO "actions" VALUES('IuyXQ-630N1WCsZu',16,'{"type":"play","seat":3,"cards":["8D","8H"],"rank":"8","count":2}');
INSERT INTO "actions" VALUES('IuyXQ-630N1WCsZu',17,'{"type":"allow","seat":2,"claim":7}');
INSERT INTO "actions" VALUES('IuyXQ-630N1WCsZu',18,'{"type":"play","seat":0,"cards":["AS","3C","3S","4S","5C","6C","8S","9H","KD","KH","KS"],"rank":"8","count":10}');
INSERT INTO "actions" VALUES('IuyXQ-630N1WCsZu',19,'{"type":"challenge","seat":2,"claim":8}');
INSERT INTO "actions" VALUES('IuyXQ-630N1WCsZu',20,'{"type":"play","seat":2,"cards":["6H"],"rank":"6","count":1}');
INSERT INTO "actions" VALUES('IuyXQ-630N1WCsZu',21,'{"type":"allow","seat":0,"claim":9}');
INSERT INTO "actions" VALUES('IuyXQ-630N1WCsZu',22,'{"type":"allow","seat":1,"claim":9}');
INSERT INTO "actions" VALUES('IuyXQ-630N1WCsZu',23,'{"type":"play","seat":3,"cards":["6D","6S"],"rank":"6","count":2}');
INSERT INTO "actions" VALUES('IuyXQ-630N1WCsZu',24,'{"type":"allow","seat":2,"claim":10}');
CREATE TABLE tables (
    id TEXT PRIMARY KEY, rules TEXT NOT NULL, seats TEXT NOT NULL, deal TEXT, changed REAL NOT NULL
);
INSERT INTO "tables" VALUES('IuyXQ-630N1WCsZu','{"format":1,"policies":[{"type":"players","min":2,"max":10},{"type":"deck","packs":1,"ranks":["A","2","3","4","5","6","7","8","9","10","J","Q","K"],"suits":["C","D","H","S"],"second_pack_from":null},{"type":"jokers_wild","per_pack":2},{"type":"deal_all","hidden":0},{"type":"dealers_left"},{"type":"same_rank"},{"type":"card_limit","min":1,"max":null},{"type":"sneaking","extra":1,"strict":false},{"type":"passing","lockout":false,"closes_claim":false,"advances_rank":true,"keep_pile":false},{"type":"anyone","wait":false},{"type":"winner_leads"},{"type":"first_out"}]}','[{"name": "Player 0", "token_hash": "7d5f2ec29de521f922cbbd17338299f1b73007cd28d74fb2e836ba57ec0a60a2"}, {"name": "Player 1", "token_hash": "ec4a343a7bf09b43866921ac287f9f3a110c7605cf8eb8ee9409d0edc733f070"}, {"name": "Fox", "token_hash": null}, {"name": "Owl", "token_hash": null}]','{"format":1,"rules":{"format":1,"policies":[{"type":"players","min":2,"max":10},{"type":"deck","packs":1,"ranks":["A","2","3","4","5","6","7","8","9","10","J","Q","K"],"suits":["C","D","H","S"],"second_pack_from":null},{"type":"jokers_wild","per_pack":2},{"type":"deal_all","hidden":0},{"type":"dealers_left"},{"type":"same_rank"},{"type":"card_limit","min":1,"max":null},{"type":"sneaking","extra":1,"strict":false},{"type":"passing","lockout":false,"closes_claim":false,"advances_rank":true,"keep_pile":false},{"type":"anyone","wait":false},{"type":"winner_leads"},{"type":"first_out"}]},"table":{"turn":0,"to_act":0,"leading":true,"previous_rank":null,"claim":null,"claims":[],"claims_made":0,"entitled":[],"undecided":[],"passed":[],"locked_out":[],"resigned":[],"seats_in":[0,1,2,3],"hand_sizes":[14,14,13,13],"pile_size":0,"places":[null,null,null,null],"outcome":null},"hands":[["AS","3C","3S","4D","4H","4S","5C","5D","6C","7H","8S","9H","JH","JS"],["AC","2C","2S","3D","4C","5H","7D","8C","9C","10D","10S","JC","QS","JK"],["2H","3H","5S","6H","9D","9S","10C","QD","QH","KD","KH","KS","JK"],["AD","AH","2D","6D","6S","7C","7S","8D","8H","10H","JD","QC","KC"]],"unclaimed":[],"laid":[],"aside":[],"events":[]}',1798219026.89248);
INSERT INTO "tables" VALUES('RwBVywzCOfppyG50','{"format":1,"policies":[{"type":"players","min":3,"max":6},{"type":"deck","packs":1,"ranks":["A","2","3","4","5","6","7","8","9","10","J","Q","K"],"suits":["C","D","H","S"],"second_pack_from":null},{"type":"deal_all","hidden":0},{"type":"dealers_left"},{"type":"same_rank"},{"type":"card_limit","min":1,"max":4},{"type":"passing","lockout":false,"closes_claim":false,"advances_rank":true,"keep_pile":false},{"type":"next_player"},{"type":"winner_leads"},{"type":"first_out"}]}','[{"name": "Player 0", "token_hash": "9e03c16114f11d7d4b7270e4bb051e957bd6dbd22e81d615d0cb4a2ba2a658f3"}, {"name": "Player 1", "token_hash": "4b385f869b61c209a0f444c8917a236904ddb86e4bd20ff93a5c9782700c0dd2"}, null]',NULL,1.79821902798039412497e+09);
COMMIT;
