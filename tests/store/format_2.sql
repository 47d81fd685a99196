-- A store that release 2.0.0 wrote, on the web of test_upgrade_from_2.py. It never changes.
PRAGMA foreign_keys=OFF;
BEGIN TRANSACTION;
CREATE TABLE posts (
    source text not null,
    address text not null,
    url text not null,
    title text not null,
    published text not null,
    links text not null, -- JSON: [url, text, target, root] for each
    rules text not null, members_only integer not null default 0, dropped integer not null default 0, other_urls text not null default '[]', -- the fingerprint of the table and the pipelines that gave those targets and roots
    primary key (source, address)
);
INSERT INTO posts VALUES('https://own.example/','own.example/2020/01/growing-apple','https://own.example/2020/01/growing-apple/','Growing apple','2020-01-01','[["http://friend0.example/2020/01/a-post/", "apple", "http://friend0.example/2020/01/a-post/", "http://friend0.example", ["http://friend0.example", "general", "general rule: the host"]]]','96fc5e7ca77bca7b',0,0,'[]');
INSERT INTO posts VALUES('https://own.example/','own.example/2020/01/growing-birch','https://own.example/2020/01/growing-birch/','Growing birch','2020-01-02','[["http://friend1.example/2020/01/a-post/", "birch", "http://friend1.example/2020/01/a-post/", "http://friend1.example", ["http://friend1.example", "general", "general rule: the host"]]]','96fc5e7ca77bca7b',0,0,'[]');
INSERT INTO posts VALUES('https://own.example/','own.example/2020/01/growing-cedar','https://own.example/2020/01/growing-cedar/','Growing cedar','2020-01-03','[["http://friend2.example/2020/01/a-post/", "cedar", "http://friend2.example/2020/01/a-post/", "http://friend2.example", ["http://friend2.example", "general", "general rule: the host"]]]','96fc5e7ca77bca7b',0,0,'[]');
INSERT INTO posts VALUES('https://own.example/','own.example/2020/01/growing-dahlia','https://own.example/2020/01/growing-dahlia/','Growing dahlia','2020-01-04','[["http://friend3.example/2020/01/a-post/", "dahlia", "http://friend3.example/2020/01/a-post/", "http://friend3.example", ["http://friend3.example", "general", "general rule: the host"]]]','96fc5e7ca77bca7b',0,0,'[]');
INSERT INTO posts VALUES('https://own.example/','own.example/2020/01/growing-elder','https://own.example/2020/01/growing-elder/','Growing elder','2020-01-05','[["http://friend4.example/2020/01/a-post/", "elder", "http://friend4.example/2020/01/a-post/", "http://friend4.example", ["http://friend4.example", "general", "general rule: the host"]]]','96fc5e7ca77bca7b',0,0,'[]');
INSERT INTO posts VALUES('/tmp/old/medium','stories.example/@me/perks-abc','https://stories.example/@me/perks-abc','Perks','2020-06-01T10:00:00+00:00','[["http://members.example/sesame/2020/01/a-post/", "bonus", "http://members.example/sesame/2020/01/a-post/", "http://members.example/sesame", ["http://members.example/sesame", "general", "general rule: the folder that holds the posts"]]]','96fc5e7ca77bca7b',0,0,'[]');
CREATE TABLE sources (source text primary key, how text, home text, warnings text, notes text);
INSERT INTO sources VALUES('https://own.example/','its index pages','https://own.example/','[]','{"rechecked": {}, "fronts": [], "refusals": {}, "post_count": 5, "judged": {"pages": "2.0.0  000d62afc384c898", "from": 1799175219.3062246, "until": 1801767219.3057883}}');
INSERT INTO sources VALUES('/tmp/old/medium','a Medium export','https://stories.example/@me','[]','{"stamp": "87c159c338a52756", "post_count": 1}');
CREATE TABLE pages (
    source text not null,
    address text not null,
    page blob not null, -- JSON, compressed
    primary key (source, address)
);
INSERT INTO pages VALUES('https://own.example/','own.example',X'78019554516ec2300cbd0aca775943d3b5940bec6b27a8100a8da1d1d204a541504dbbfb9c860c903a55a83fb1fdecd73cdbf92667abc886b4ce9dfa4d9a9a8b7e832bef4e0a5292902fa9c518ed145abd39db06fe478b33060f5cf59010015cecc067df1ce0f81153b14c67843c48f085d1d27075e1d4f3a10fa7866ba365c3fd9f21c449a70043b5373e87c5915b019a6c13723aef95ecdb58eb00203c0e237b731d53eae5ca1b622009c5cf57c0c41a4fdc3ad928f0fe5551156b9615e53a211fd65ca43e2e4009b0d3e83c6705656575070bde2ac927d1392d4bb6a6f9faa1760382ff539b5565c1585e14f7e27b699b76b236cbcaa2aa28a3e51dcd4fd8bb118d2a70ddb4c67a496a94216db3d4ffe454b3339ad194aed263b8fe72bcbe1f81c789980421e6593394377b8d2cc837c7f62772a4bb39908fbdc637ea3f47179b14d9828d64f96b6463fbe6c8628f2359b091ecfd35b2b1fb736471442259b0b7382f2d6e2d0e7f1c980808bb10fa1a7d4fe247e7a346d1f77895e8bb3376a09d34fab6b5bdb37cf0cfc60e5f0bf4e19af6a0a071c6dede88d1f2fb5e6f7f7e0126657aaf');
INSERT INTO pages VALUES('https://own.example/','own.example/robots.txt',X'7801754fcd0e82300c7e979d8ddc7d156348d90a2c8e96ac5d8418dfdd0ec7d15bbfbff6ebdb959cdccdcdaaabdcba8e5f74c50d96356197796095ab6eea2eee1929980f0641aa58b8648f7f92a68762e20849d06684d063cd370215268b9a6de110c78875b52142bb754c02bbfc260fc4143dd49666d1a8094dba3f2e6e2d438a329fe911313465e0ed3401f99973e3676b12696a68b157225343a219f65ab3b776c65149c9fec4845e39b75a07aa07ef8fcf174bf8679b');
INSERT INTO pages VALUES('https://own.example/','own.example/sitemap.xml',X'78019d52d16ec3200cfc179eb392456aabf657d2a872c009680e4440d454d3fe7d66a5eacb264d9178b0ef7cd8f8f8144b20711626a5399ea5f437b7c315a69950469b708279b74e242af1619de6c2023210fd1214fea1655e2f4c0e40113946d057cc171400138c2cbd085d1fd41e8653733caad3413517c1d2c96b3b58ccfd3873b8a64714e11e1f9102e79d559067e792641321536d578979e9c946f3540f88ba30bd5f9f45e094f1a1e086a7b36e2cd9842e59ef72d6feba97a66e6a59bfcb31f81bcbde903406c953bc4e57fd4faac190856d5a851a36b6ed6d50665b5798f3d778bd945fddf1d2630a70cf0e5fd9585e9d5b88184542957c28eefd64d997b6fbfa06f3ebc3f9');
INSERT INTO pages VALUES('https://own.example/','own.example/2020/01/growing-birch',X'78017551cb6e833010fc15e43360030979dc7aea07f448a2c8d84bb06a6c649b26a8eabf770df4d2aac2875defce7898f92493d3e44cfa10467fa6d43e4c0e4f3e8c1a68c94a465941efce3e94b967ad72a2a72425efcac8053368ecbc9d9c807f38702e271c765c7bc01ab8bc41446f1710f81da11702a2eb3a79d8d7e2b83f320e1782d0c14ad529888f6167e019d6caf3d9af95e0c61a2578fc075c092a68c051139bd75577b2e826d7948c53ab95ef7ff83a00197771d2dae7026bb22236722629c32fb220b0c18abba084069216159ed3a1aeaa5d5dff7e2425d1b48c15192b2310d9a4fa487230c1cd99b0266045d2f29816ecb02b4eacac70e545eb84b7760aabd43c790358cb245f14a0426e446f5d94db9429a123e53889a961689d53e869f127389e8dd68798189ecd05a4ea3104cc73e1c2d77fd9840b038a54d66cdef8e0f81c43bb615678876678d02082755b1a4b175d6dae5fdff496b578');
INSERT INTO pages VALUES('https://own.example/','own.example/2020/01/growing-dahlia',X'78017551cb6e833010fc15e4b3c1e691d0e6d6533fa0471245066f82556323db344155ffbd6b209746153eec7a77c6c3cc37999c2607d28730fa0363f66632b88b61d4c00a5e70c6737675f6a6cc3595a2d74a3042c9a73272010d1a3b6f27d7c13f243897130e2f427bc01a843c43446f1710c415a14752bd14e56ec7eb1759b7799be74782d0c14a7551101fc3cec03dac9517b35fab4e186b5427e24fe04a5041038e9ad8bcafc29355383951324ead56be7f105e00645cc6496bef0bae49f3d8c899508e5fa4416083957041751a08cd2b3c55b9e765fdfaf40825d1b694e729af2210d9a4fa4a3230c1cd69674dc08ad092d3aaac6a5ef23d72bc699d88d64e61939a251f005b9d648b0494284cd75b17f53605256c6402273138ccede214ba5a3e6527d2d1fa1033c3f3f001b97acc01335dc850e25fa77063409dca9acd1e1f9c98637067cc0befd00f0f1aba60dd96c8d245639bd3cf2fe88ab65e');
INSERT INTO pages VALUES('https://own.example/','own.example/2020/01/growing-elder',X'78017551cb6e833010fc15e4b3793940486e3df5037a2451e4d84bb06a6c649b26a8eabf770de9a555850fbbde9df130f34966a7c9910c214cfe98e7f66e3278f071d290b382157951e63767efcadc52d0125c4e28795746ae985163e7edec04fcc3817339e3b0e7da03d6c0e50522fa790181df107a22ec50efeb96554c967d2d4a7e22081dad54bd82f81876061e61ab3c5ffc56096eac5182c77fc095a082061c75b179dd7427ab6e72a6649aaf5af9e187af079071172757fb58615d5ac6462e8416f84516047658711794d04068b9a3657368da1d6bf6edef472889a6a54599167504229b541f490626b82515d604ac08652d3d54755becab06375eb44ef8d5ce61539a256f005b9964ab0014c88d18ac8b6a3b46493ee51c273134ccac770a2dadfee4c6d3c9fa1003c3f33401a906cc00e35cb9f0f55f2ee1c2881a95354f6b7c707c89995d302abc432f3c6810c1ba67186b174dedce5fdfce8ab485');
INSERT INTO pages VALUES('https://own.example/','own.example/2020/01/growing-cedar',X'78017551416e833010fc0af2d980030492dc7aea037a245164ec25b16a6c649b26a8eadfbb067a6955e1c3ae77673ccc7c92c9697222f710467fca73fb30193cf9306ac80b56b09cedf29bb30f656ea900c95d4e287957462e984163e7ede404fcc3817339e1b0e7da03d6c0e515227abb80c06f083d93aea8455dd7dd71cf2ade54f24c103a58a97a05f131ec0c3cc35a793efbb512dc58a3048fff802b41050d386a63f3baea4e16dde442c938755af9fb0f5f0f20e32e4e3afb5c606dba8b8d9c0965f8451604b658711794d040e8aea4156b9af2c0aac3e1f7239444d352b64b591981c826d5479281096e4e8535012b428b032d9baa2ecae3714fc98bd609efec1456a559f206b09649b6084081dc88bb75516d5b50928f39c7490c0d33eb9d424b8b3fb9f174b43ec4c0f06c2620d51d33c038172ed4f7cb255c1850a3b266b3c607c7e798d915a3c23bf4c2830611acdbc258ba686a7bf9fa06ca6eb455');
INSERT INTO pages VALUES('https://own.example/','own.example/2020/01/growing-apple',X'78017551cd728320187c1587332a62126b6e3df5017a34990c91cfc814c1016ce274faeefd507b49a72387ef875dd6dd2f32394d8ea40f61f4c73cb77793c1430ca3869c33ce7256e43767efcadc5231c629a1e44319b960068d9db7936be11f0edccb09979dd01eb006212f10d1db0082b821f444ea9275fb5d0150955216fbfa44103a58a93a05f131ec0c3cc25a7931fbb56a85b146b522fe035e092a68c055139bb75577b2e826674ac6e9aa95ef7ff93a0019efe2e66a1f0bac498bd8c89950865f64416083957041b51a082d4a5af2ea50d7ac64d5f3239444d35256e089406493ea33c9c00437a7ad35012b42f90be5fca538ec38abf694bc6a9d88ab9dc22a354bde01d632c91605a85098b6b72eca6d3825f9980bdcc4d430b4ce29f494fd094ea4a3f5212686677301a97a0c01f35cb850e0934d78614091ca9acd1b1f9c98636817cc0a676886070d6db06e4b63e9a2abcdf9fb07db1eb4fc');
CREATE TABLE polls (url text primary key, state text not null /* JSON */);
INSERT INTO polls VALUES('http://friend0.example/feed/','{"url":"http://friend0.example/feed/","title":"Friend 0","site":"http://friend0.example/","description":"","authors":[],"former_sites":[],"home":"","members":{},"newest":1577966400.0,"turnover":0,"has_entries":true,"is_merged":false,"new_owner":"","lapsed":false,"only_renamed":false,"moved_to":"","move_seen":0,"etag":"\"6fe48c95ed66ed51\"","modified":"","ttl":0,"first_polled":1799175218.7945094,"polled":1799175225.4421215,"answered":1799175225.4421215,"due":1799178225.4421215,"not_before":0,"status":200,"failure":"","obstacle":"","failures":0,"failing_since":0,"missing_since":0,"missing_polls":0,"gone":false}');
INSERT INTO polls VALUES('http://friend1.example/feed/','{"url":"http://friend1.example/feed/","title":"Friend 1","site":"http://friend1.example/","description":"","authors":[],"former_sites":[],"home":"","members":{},"newest":1577966400.0,"turnover":0,"has_entries":true,"is_merged":false,"new_owner":"","lapsed":false,"only_renamed":false,"moved_to":"","move_seen":0,"etag":"\"1b27aaa64aec6a8c\"","modified":"","ttl":0,"first_polled":1799175218.7946234,"polled":1799175225.4423335,"answered":1799175225.4423335,"due":1799178225.4423335,"not_before":0,"status":304,"failure":"","obstacle":"","failures":0,"failing_since":0,"missing_since":0,"missing_polls":0,"gone":false}');
INSERT INTO polls VALUES('http://friend2.example/feed/','{"url":"http://friend2.example/feed/","title":"Friend 2","site":"http://friend2.example/","description":"","authors":[],"former_sites":[],"home":"","members":{},"newest":1577966400.0,"turnover":0,"has_entries":true,"is_merged":false,"new_owner":"","lapsed":false,"only_renamed":false,"moved_to":"","move_seen":0,"etag":"\"97e6e64c7fdec7b2\"","modified":"","ttl":0,"first_polled":1799175219.6596913,"polled":1799175225.4424121,"answered":1799175225.4424121,"due":1799178225.4424121,"not_before":0,"status":304,"failure":"","obstacle":"","failures":0,"failing_since":0,"missing_since":0,"missing_polls":0,"gone":false}');
INSERT INTO polls VALUES('http://members.example/sesame/feed/','{"url":"http://members.example/sesame/feed/","title":"Friend s","site":"http://members.example/sesame/","description":"","authors":[],"former_sites":[],"home":"","members":{},"newest":1577966400.0,"turnover":0,"has_entries":true,"is_merged":false,"new_owner":"","lapsed":false,"only_renamed":false,"moved_to":"","move_seen":0,"etag":"\"059862b24d527383\"","modified":"","ttl":0,"first_polled":1799175219.6603916,"polled":1799175225.4425583,"answered":1799175225.4425583,"due":1799178225.4425583,"not_before":0,"status":304,"failure":"","obstacle":"","failures":0,"failing_since":0,"missing_since":0,"missing_polls":0,"gone":false}');
INSERT INTO polls VALUES('http://friend3.example/feed/','{"url":"http://friend3.example/feed/","title":"Friend 3","site":"http://friend3.example/","description":"","authors":[],"former_sites":[],"home":"","members":{},"newest":1577966400.0,"turnover":0,"has_entries":true,"is_merged":false,"new_owner":"","lapsed":false,"only_renamed":false,"moved_to":"","move_seen":0,"etag":"\"c42f01ef49b45d0e\"","modified":"","ttl":0,"first_polled":1799175219.6600633,"polled":1799175225.4424956,"answered":1799175225.4424956,"due":1799178225.4424956,"not_before":0,"status":304,"failure":"","obstacle":"","failures":0,"failing_since":0,"missing_since":0,"missing_polls":0,"gone":false}');
CREATE TABLE permalinks (address text, feed text, primary key (address, feed)) without rowid;
INSERT INTO permalinks VALUES('friend0.example/2020/01/a-post','http://friend0.example/feed/');
INSERT INTO permalinks VALUES('friend0.example/second','http://friend0.example/feed/');
INSERT INTO permalinks VALUES('friend0.example/third','http://friend0.example/feed/');
INSERT INTO permalinks VALUES('friend1.example/2020/01/a-post','http://friend1.example/feed/');
INSERT INTO permalinks VALUES('friend2.example/2020/01/a-post','http://friend2.example/feed/');
INSERT INTO permalinks VALUES('friend3.example/2020/01/a-post','http://friend3.example/feed/');
INSERT INTO permalinks VALUES('members.example/sesame/2020/01/a-post','http://members.example/sesame/feed/');
CREATE TABLE visits (key text primary key, visit text not null /* JSON */);
INSERT INTO visits VALUES('friend2.example','{"key":"friend2.example","url":"http://friend2.example/2020/01/a-post/","at":1799175219.5722227,"landed":"","root":"http://friend2.example","title":"Friend 2","feed_url":"http://friend2.example/feed/","advertised":["http://friend2.example/feed/"],"marks":[],"post_survives":true,"failure":"","failing_since":0,"due":1801767219.5722227,"members_only":false}');
INSERT INTO visits VALUES('friend3.example','{"key":"friend3.example","url":"http://friend3.example/2020/01/a-post/","at":1799175219.5720596,"landed":"","root":"http://friend3.example","title":"Friend 3","feed_url":"http://friend3.example/feed/","advertised":["http://friend3.example/feed/"],"marks":[],"post_survives":true,"failure":"","failing_since":0,"due":1801767219.5720596,"members_only":false}');
INSERT INTO visits VALUES('members.example/sesame','{"key":"members.example/sesame","url":"http://members.example/sesame/2020/01/a-post/","at":1799175219.5717266,"landed":"","root":"http://members.example/sesame","title":"Friend s","feed_url":"http://members.example/sesame/feed/","advertised":["http://members.example/sesame/feed/"],"marks":[],"post_survives":true,"failure":"","failing_since":0,"due":1801767219.5717266,"members_only":false}');
INSERT INTO visits VALUES('friend4.example','{"key":"friend4.example","url":"http://friend4.example/2020/01/a-post/","at":1799175219.5719833,"landed":"","root":"","title":"","feed_url":"","advertised":[],"marks":[],"post_survives":false,"failure":"it has neither the post nor a home page (404)","failing_since":1799175219.5719833,"due":1799175219.5719833,"members_only":false}');
INSERT INTO visits VALUES('friend0.example','{"key":"friend0.example","url":"http://friend0.example/2020/01/a-post/","at":1799175219.7579372,"landed":"","root":"http://friend0.example","title":"Friend 0","feed_url":"http://friend0.example/feed/","advertised":["http://friend0.example/feed/"],"marks":[],"post_survives":true,"failure":"","failing_since":0,"due":1801767219.7579372,"members_only":false}');
INSERT INTO visits VALUES('friend1.example','{"key":"friend1.example","url":"http://friend1.example/2020/01/a-post/","at":1799175219.7577345,"landed":"","root":"http://friend1.example","title":"Friend 1","feed_url":"http://friend1.example/feed/","advertised":["http://friend1.example/feed/"],"marks":[],"post_survives":true,"failure":"","failing_since":0,"due":1801767219.7577345,"members_only":false}');
CREATE TABLE entry_feeds (number integer primary key, key text not null unique);
INSERT INTO entry_feeds VALUES(1,'http://friend0.example/feed/');
INSERT INTO entry_feeds VALUES(2,'http://friend1.example/feed/');
INSERT INTO entry_feeds VALUES(3,'http://friend2.example/feed/');
INSERT INTO entry_feeds VALUES(4,'http://friend3.example/feed/');
INSERT INTO entry_feeds VALUES(5,'http://members.example/sesame/feed/');
INSERT INTO entry_feeds VALUES(6,'listings/shop');
CREATE TABLE entries (
    number integer primary key,
    feed integer not null,
    revision integer not null, -- rises with every addition and edit, whatever the clock does
    changed real not null,
    id text not null,
    date integer not null,
    updated integer not null,
    site text not null,
    entry text not null -- JSON
);
INSERT INTO entries VALUES(1,1,1,1799175218.7945094109,'tag:blogmap.invalid,2025:7f49141b0507cc48:',1577966400,1577966400,'http://friend0.example/','{"link":"http://friend0.example/2020/01/a-post/","title":"2020/01/a-post/","published":1577966400.0}');
INSERT INTO entries VALUES(2,2,2,1799175218.7946233749,'tag:blogmap.invalid,2025:e0caa23215ce3767:',1577966400,1577966400,'http://friend1.example/','{"link":"http://friend1.example/2020/01/a-post/","title":"2020/01/a-post/","published":1577966400.0}');
INSERT INTO entries VALUES(3,3,3,1799175219.6596913338,'tag:blogmap.invalid,2025:04a5953379e8c4b8:',1577966400,1577966400,'http://friend2.example/','{"link":"http://friend2.example/2020/01/a-post/","title":"2020/01/a-post/","published":1577966400.0}');
INSERT INTO entries VALUES(4,4,4,1799175219.6600632668,'tag:blogmap.invalid,2025:3f41ce4c4bf2aed3:',1577966400,1577966400,'http://friend3.example/','{"link":"http://friend3.example/2020/01/a-post/","title":"2020/01/a-post/","published":1577966400.0}');
INSERT INTO entries VALUES(5,5,5,1799175219.6603915691,'tag:blogmap.invalid,2025:72f66396c91e81cb:',1577966400,1577966400,'http://members.example/sesame/','{"link":"http://members.example/sesame/2020/01/a-post/","title":"2020/01/a-post/","published":1577966400.0}');
INSERT INTO entries VALUES(6,1,6,1799175222.5464258194,'tag:blogmap.invalid,2025:db8a76b8d35d31a4:',1577966400,1577966400,'http://friend0.example/','{"link":"http://friend0.example/second","title":"second","published":1577966400.0}');
INSERT INTO entries VALUES(7,1,7,1799175225.4421215057,'tag:blogmap.invalid,2025:25e5ff837729eeac:',1577966400,1577966400,'http://friend0.example/','{"link":"http://friend0.example/third","title":"third","published":1577966400.0}');
INSERT INTO entries VALUES(8,6,8,1799175228.5971183777,'http://shop.example/item/0',1799175228,1799175228,'http://shop.example/','{"id":"http://shop.example/item/0","link":"http://shop.example/item/0","title":"Item number 0","content":"<ul><li><a href=\"http://shop.example/item/0\">Item number 0</a></li></ul>"}');
INSERT INTO entries VALUES(9,6,8,1799175228.5971183777,'http://shop.example/item/1',1799175228,1799175228,'http://shop.example/','{"id":"http://shop.example/item/1","link":"http://shop.example/item/1","title":"Item number 1","content":"<ul><li><a href=\"http://shop.example/item/1\">Item number 1</a></li></ul>"}');
INSERT INTO entries VALUES(10,6,8,1799175228.5971183777,'http://shop.example/item/2',1799175228,1799175228,'http://shop.example/','{"id":"http://shop.example/item/2","link":"http://shop.example/item/2","title":"Item number 2","content":"<ul><li><a href=\"http://shop.example/item/2\">Item number 2</a></li></ul>"}');
CREATE TABLE entry_marks (
    feed integer, key integer, entry integer, primary key (feed, key, entry)
) without rowid;
INSERT INTO entry_marks VALUES(1,-6908552528001835440,6);
INSERT INTO entry_marks VALUES(1,-4587297956055089421,6);
INSERT INTO entry_marks VALUES(1,-3658184818718905001,6);
INSERT INTO entry_marks VALUES(1,-2696978095454996829,1);
INSERT INTO entry_marks VALUES(1,-2386153001280571303,1);
INSERT INTO entry_marks VALUES(1,-2386153001280571303,6);
INSERT INTO entry_marks VALUES(1,-2386153001280571303,7);
INSERT INTO entry_marks VALUES(1,-1677985844781460219,7);
INSERT INTO entry_marks VALUES(1,-597118195153469366,6);
INSERT INTO entry_marks VALUES(1,-545531378241272915,6);
INSERT INTO entry_marks VALUES(1,2442835827199309944,1);
INSERT INTO entry_marks VALUES(1,3239118455127117717,1);
INSERT INTO entry_marks VALUES(1,3596102667777801570,1);
INSERT INTO entry_marks VALUES(1,3742940137841856678,7);
INSERT INTO entry_marks VALUES(1,3854244633097619490,7);
INSERT INTO entry_marks VALUES(1,5510659084760272468,1);
INSERT INTO entry_marks VALUES(1,5654246022940367367,7);
INSERT INTO entry_marks VALUES(1,6051181549714247641,7);
INSERT INTO entry_marks VALUES(1,6273197439279834634,7);
INSERT INTO entry_marks VALUES(1,8143429425202594755,6);
INSERT INTO entry_marks VALUES(1,8527252677203101843,1);
INSERT INTO entry_marks VALUES(2,-7562453447774255687,2);
INSERT INTO entry_marks VALUES(2,-2696978095454996829,2);
INSERT INTO entry_marks VALUES(2,-2386153001280571303,2);
INSERT INTO entry_marks VALUES(2,-1465911438067236075,2);
INSERT INTO entry_marks VALUES(2,863459390821122367,2);
INSERT INTO entry_marks VALUES(2,5510659084760272468,2);
INSERT INTO entry_marks VALUES(2,8006670370714248204,2);
INSERT INTO entry_marks VALUES(3,-7038232282006601282,3);
INSERT INTO entry_marks VALUES(3,-6497842244739116242,3);
INSERT INTO entry_marks VALUES(3,-2696978095454996829,3);
INSERT INTO entry_marks VALUES(3,-2386153001280571303,3);
INSERT INTO entry_marks VALUES(3,-1335011573472512961,3);
INSERT INTO entry_marks VALUES(3,5510659084760272468,3);
INSERT INTO entry_marks VALUES(3,8404144221354811279,3);
INSERT INTO entry_marks VALUES(4,-6818849368211681240,4);
INSERT INTO entry_marks VALUES(4,-4889453246498684840,4);
INSERT INTO entry_marks VALUES(4,-2696978095454996829,4);
INSERT INTO entry_marks VALUES(4,-2386153001280571303,4);
INSERT INTO entry_marks VALUES(4,5250410525199952576,4);
INSERT INTO entry_marks VALUES(4,5510659084760272468,4);
INSERT INTO entry_marks VALUES(4,6207985925714748610,4);
INSERT INTO entry_marks VALUES(5,-5702846527285115176,5);
INSERT INTO entry_marks VALUES(5,-2696978095454996829,5);
INSERT INTO entry_marks VALUES(5,-2689465275684355351,5);
INSERT INTO entry_marks VALUES(5,-2386153001280571303,5);
INSERT INTO entry_marks VALUES(5,367791899913075732,5);
INSERT INTO entry_marks VALUES(5,3239108232355705790,5);
INSERT INTO entry_marks VALUES(5,9128239216394737654,5);
INSERT INTO entry_marks VALUES(6,-7998302866352872353,9);
INSERT INTO entry_marks VALUES(6,-6982939304550646924,8);
INSERT INTO entry_marks VALUES(6,-6150576728359526212,8);
INSERT INTO entry_marks VALUES(6,-5014859678861725233,8);
INSERT INTO entry_marks VALUES(6,-4310111698469012057,10);
INSERT INTO entry_marks VALUES(6,-3493891653880973458,10);
INSERT INTO entry_marks VALUES(6,-2628727580211230245,8);
INSERT INTO entry_marks VALUES(6,-1337526557777041074,9);
INSERT INTO entry_marks VALUES(6,454841663183349955,10);
INSERT INTO entry_marks VALUES(6,852971244994465114,9);
INSERT INTO entry_marks VALUES(6,964292745661754915,9);
INSERT INTO entry_marks VALUES(6,995570115961990513,9);
INSERT INTO entry_marks VALUES(6,1967402932293019742,10);
INSERT INTO entry_marks VALUES(6,2760111800888357882,8);
INSERT INTO entry_marks VALUES(6,3728454401056853080,8);
INSERT INTO entry_marks VALUES(6,3936460814109308885,8);
INSERT INTO entry_marks VALUES(6,4224986483522289819,10);
INSERT INTO entry_marks VALUES(6,4907835804613631836,10);
INSERT INTO entry_marks VALUES(6,5345747476074470529,9);
INSERT INTO entry_marks VALUES(6,6462144414614842988,10);
INSERT INTO entry_marks VALUES(6,7149814374967908070,9);
CREATE TABLE post_keys (
    seen integer primary key, key integer, feed integer, entry integer, unique (key, feed)
);
INSERT INTO post_keys VALUES(1,6947044849701979550,1,1);
INSERT INTO post_keys VALUES(2,1739262436698006650,1,1);
INSERT INTO post_keys VALUES(3,3643097888930744873,1,1);
INSERT INTO post_keys VALUES(4,-5985433033000963237,2,2);
INSERT INTO post_keys VALUES(5,2537125103203237033,2,2);
INSERT INTO post_keys VALUES(6,6958913682895127350,2,2);
INSERT INTO post_keys VALUES(7,-1955800364706786592,3,3);
INSERT INTO post_keys VALUES(8,3403879756390620389,3,3);
INSERT INTO post_keys VALUES(9,-8280108327899030160,3,3);
INSERT INTO post_keys VALUES(10,-6160541221185135532,4,4);
INSERT INTO post_keys VALUES(11,-769406135385474567,4,4);
INSERT INTO post_keys VALUES(12,-7422103068453958877,4,4);
INSERT INTO post_keys VALUES(13,1878338859879985533,5,5);
INSERT INTO post_keys VALUES(14,3919294317509676801,5,5);
INSERT INTO post_keys VALUES(15,3965472369015163146,5,5);
INSERT INTO post_keys VALUES(16,4283432416115777458,1,6);
INSERT INTO post_keys VALUES(17,9154291374964500712,1,6);
INSERT INTO post_keys VALUES(18,4606380597272565802,1,6);
INSERT INTO post_keys VALUES(19,4246685509126318257,1,7);
INSERT INTO post_keys VALUES(20,-8671419373361812174,1,7);
INSERT INTO post_keys VALUES(21,-7897654128778441524,1,7);
INSERT INTO post_keys VALUES(22,-1321392021188046009,6,8);
INSERT INTO post_keys VALUES(23,-5870665276804809885,6,8);
INSERT INTO post_keys VALUES(24,-8331654678203666041,6,8);
INSERT INTO post_keys VALUES(25,608984944747136753,6,8);
INSERT INTO post_keys VALUES(26,8418249928522255185,6,9);
INSERT INTO post_keys VALUES(27,-2035319109831382891,6,9);
INSERT INTO post_keys VALUES(28,1229036459088776065,6,9);
INSERT INTO post_keys VALUES(29,-451788819591193424,6,9);
INSERT INTO post_keys VALUES(30,5522357460760607066,6,10);
INSERT INTO post_keys VALUES(31,8428990528001449955,6,10);
INSERT INTO post_keys VALUES(32,-303793302259748129,6,10);
INSERT INTO post_keys VALUES(33,-7924597995840580198,6,10);
CREATE TABLE merged_feeds (
    number integer primary key,
    name text not null unique,
    definition text not null,
    revision integer not null default 0, -- of the entries, when they were last chosen
    origins text not null default '{}' -- JSON: a fingerprint of each feed that they were chosen from
);
INSERT INTO merged_feeds VALUES(1,'all','2.0.0 MergedFeed(name=''all'', title=''All feeds'', folders=[], statuses=[], min_posts=0, keywords=[], sort=''date'', digest=None, group=''blog'', since=None, formats=[], publish='''')',8,'{"1": -3891708092300354656, "2": 2776338428759960882, "3": 3296252870606096118, "4": 1172290426065060793, "5": 1537659852528944295}');
INSERT INTO merged_feeds VALUES(2,'cited','2.0.0 MergedFeed(name=''cited'', title=''Cited blogs'', folders=[], statuses=[], min_posts=0, keywords=[], sort=''date'', digest=None, group=''blog'', since=None, formats=[], publish='''')',8,'{"1": -3891708092300354656, "2": 2776338428759960882, "3": 3296252870606096118, "4": 1172290426065060793, "5": 1537659852528944295}');
INSERT INTO merged_feeds VALUES(3,'river','2.0.0 MergedFeed(name=''river'', title='''', folders=[], statuses=[], min_posts=0, keywords=[], sort=''date'', digest=None, group=''blog'', since=None, formats=[], publish='''')',8,'{"1": -3891708092300354656, "2": 2776338428759960882, "3": 3296252870606096118, "4": 1172290426065060793, "5": 1537659852528944295}');
INSERT INTO merged_feeds VALUES(4,'week','2.0.0 MergedFeed(name=''week'', title='''', folders=[], statuses=[], min_posts=0, keywords=[], sort=''date'', digest=''weekly'', group=''blog'', since=''2020'', formats=[''markdown'', ''html''], publish='''')',8,'{"1": -3891708092300354656, "2": 2776338428759960882, "3": 3296252870606096118, "4": 1172290426065060793, "5": 1537659852528944295}');
INSERT INTO merged_feeds VALUES(5,'listings/shop','2.0.0',8,'{"6": 6922111827561841775}');
CREATE TABLE merged_entries (
    merged integer,
    place integer, -- orders by date, then by first sight
    entry integer not null,
    id text, -- if it is not shown under its own
    opens text, -- the name of the archive page that it begins, if any
    primary key (merged, place)
) without rowid;
INSERT INTO merged_entries VALUES(1,1694328520546713593,7,NULL,NULL);
INSERT INTO merged_entries VALUES(1,1694328520546713594,6,NULL,NULL);
INSERT INTO merged_entries VALUES(1,1694328520546713595,5,NULL,NULL);
INSERT INTO merged_entries VALUES(1,1694328520546713596,4,NULL,NULL);
INSERT INTO merged_entries VALUES(1,1694328520546713597,3,NULL,NULL);
INSERT INTO merged_entries VALUES(1,1694328520546713598,2,NULL,NULL);
INSERT INTO merged_entries VALUES(1,1694328520546713599,1,NULL,NULL);
INSERT INTO merged_entries VALUES(2,1694328520546713593,7,NULL,NULL);
INSERT INTO merged_entries VALUES(2,1694328520546713594,6,NULL,NULL);
INSERT INTO merged_entries VALUES(2,1694328520546713595,5,NULL,NULL);
INSERT INTO merged_entries VALUES(2,1694328520546713596,4,NULL,NULL);
INSERT INTO merged_entries VALUES(2,1694328520546713597,3,NULL,NULL);
INSERT INTO merged_entries VALUES(2,1694328520546713598,2,NULL,NULL);
INSERT INTO merged_entries VALUES(2,1694328520546713599,1,NULL,NULL);
INSERT INTO merged_entries VALUES(3,1694328520546713593,7,NULL,NULL);
INSERT INTO merged_entries VALUES(3,1694328520546713594,6,NULL,NULL);
INSERT INTO merged_entries VALUES(3,1694328520546713595,5,NULL,NULL);
INSERT INTO merged_entries VALUES(3,1694328520546713596,4,NULL,NULL);
INSERT INTO merged_entries VALUES(3,1694328520546713597,3,NULL,NULL);
INSERT INTO merged_entries VALUES(3,1694328520546713598,2,NULL,NULL);
INSERT INTO merged_entries VALUES(3,1694328520546713599,1,NULL,NULL);
INSERT INTO merged_entries VALUES(4,1694328520546713593,7,NULL,NULL);
INSERT INTO merged_entries VALUES(4,1694328520546713594,6,NULL,NULL);
INSERT INTO merged_entries VALUES(4,1694328520546713595,5,NULL,NULL);
INSERT INTO merged_entries VALUES(4,1694328520546713596,4,NULL,NULL);
INSERT INTO merged_entries VALUES(4,1694328520546713597,3,NULL,NULL);
INSERT INTO merged_entries VALUES(4,1694328520546713598,2,NULL,NULL);
INSERT INTO merged_entries VALUES(4,1694328520546713599,1,NULL,NULL);
INSERT INTO merged_entries VALUES(5,1931849691008335862,10,NULL,NULL);
INSERT INTO merged_entries VALUES(5,1931849691008335863,9,NULL,NULL);
INSERT INTO merged_entries VALUES(5,1931849691008335864,8,NULL,NULL);
CREATE TABLE merged_changes (merged integer, place integer, primary key (merged, place)) without rowid;
CREATE TABLE merged_files (
    destination text, name text, version text not null, stamp text not null, primary key (destination, name)
) without rowid;
INSERT INTO merged_files VALUES('all','all.atom','9223372036854775807 0  tag:blogmap.invalid,2025:32afb47bf77e8d80:all','3647 1799175225654817406 1799175225664280436');
INSERT INTO merged_files VALUES('cited','cited.atom','9223372036854775807 0  tag:blogmap.invalid,2025:81f921d3fad074fe:cited','3653 1799175225674453246 1799175225684280436');
INSERT INTO merged_files VALUES('river','river.atom','9223372036854775807 0  tag:blogmap.invalid,2025:08534e1973aef45c:river','3647 1799175225694167746 1799175225700280436');
INSERT INTO merged_files VALUES('river > ../site','river.atom','3647 1799175225694167746 1799175225700280436','3647 1799175225706244246 1799175225716280436');
INSERT INTO merged_files VALUES('shop','shop.atom','9223372036854775807 0  tag:blogmap.invalid,2025:881d66b83b7953f3:shop','2025 1799175229144339376 1799175229159793026');
INSERT INTO merged_files VALUES('week','week.atom','1931683874132197376 1694003819945394176  tag:blogmap.invalid,2025:7329768c0615ba49:week','1881 1799175225746305906 1799175225748280436');
INSERT INTO merged_files VALUES('week','week/2019-12-30.html','1694653219000549376 1694003819945394176  tag:blogmap.invalid,2025:7329768c0615ba49:week','1022 1799175225741930426 1799175225744280436');
INSERT INTO merged_files VALUES('week','week/2019-12-30.md','1694653219000549376 1694003819945394176  tag:blogmap.invalid,2025:7329768c0615ba49:week','670 1799175225720851596 1799175225728280436');
INSERT INTO merged_files VALUES('week > ../site','week.atom','1881 1799175225746305906 1799175225748280436','1881 1799175225773546856 1799175225788280436');
INSERT INTO merged_files VALUES('week > ../site','week/2019-12-30.html','1022 1799175225741930426 1799175225744280436','1022 1799175225753941336 1799175225760280436');
INSERT INTO merged_files VALUES('week > ../site','week/2019-12-30.md','670 1799175225720851596 1799175225728280436','670 1799175225761959586 1799175225768280436');
CREATE TABLE listings (name text primary key, run integer not null, finished_as text not null, notes text not null default '{}');
INSERT INTO listings VALUES('shop',1,'ff03351ba035505dac07b81ba74f5e28ae72bfd2831e0078724376635f09ce0c','{"template": {"title": "", "links": [], "has_menu": false, "is_json": false, "rows": 3}, "recipe": "ff03351ba035505dac07b81ba74f5e28ae72bfd2831e0078724376635f09ce0c", "rows": 3, "doubted": "", "doubted_since": 0, "shrank_at": 0, "whole_read_due": 1801767228.6244335}');
CREATE TABLE listing_rows (
    number integer primary key, -- rises in page order
    listing text not null,
    key text not null,
    run integer not null, -- the last that saw it
    kept integer not null,
    row text not null, rules text not null default '', details text, -- JSON: its fields, its date, and [url, text] for each link
    unique (listing, key)
);
INSERT INTO listing_rows VALUES(1,'shop','d88175eca61c940131d774ca 1',1,1,'[{"title": "Item number 0", "url": "http://shop.example/item/0", "date": "", "summary": "", "page": "http://shop.example/", "root": "http://shop.example", "status": "unvisited", "feed_url": ""}, null, [["http://shop.example/item/0", "Item number 0", "http://shop.example/item/0", "http://shop.example", ["http://shop.example", "general", "general rule: the host"]]]]','96fc5e7ca77bca7b',NULL);
INSERT INTO listing_rows VALUES(2,'shop','8001f0e4b13c88380ccc007f 1',1,1,'[{"title": "Item number 1", "url": "http://shop.example/item/1", "date": "", "summary": "", "page": "http://shop.example/", "root": "http://shop.example", "status": "unvisited", "feed_url": ""}, null, [["http://shop.example/item/1", "Item number 1", "http://shop.example/item/1", "http://shop.example", ["http://shop.example", "general", "general rule: the host"]]]]','96fc5e7ca77bca7b',NULL);
INSERT INTO listing_rows VALUES(3,'shop','ee785de1c1a2a93ec60857da 1',1,1,'[{"title": "Item number 2", "url": "http://shop.example/item/2", "date": "", "summary": "", "page": "http://shop.example/", "root": "http://shop.example", "status": "unvisited", "feed_url": ""}, null, [["http://shop.example/item/2", "Item number 2", "http://shop.example/item/2", "http://shop.example", ["http://shop.example", "general", "general rule: the host"]]]]','96fc5e7ca77bca7b',NULL);
CREATE TABLE IF NOT EXISTS "subscription_lists" (url text primary key, content blob not null);
INSERT INTO subscription_lists VALUES('https://reader.example/list',X'3c6f706d6c2076657273696f6e3d22322e30223e3c626f64793e3c6f75746c696e6520746578743d22467269656e6473223e3c6f75746c696e6520746578743d224665656420302220786d6c55726c3d22687474703a2f2f667269656e64302e6578616d706c652f666565642f222068746d6c55726c3d22222f3e3c6f75746c696e6520746578743d224665656420312220786d6c55726c3d22687474703a2f2f667269656e64312e6578616d706c652f666565642f222068746d6c55726c3d22222f3e3c2f6f75746c696e653e3c2f626f64793e3c2f6f706d6c3e');
PRAGMA writable_schema=ON;
INSERT INTO sqlite_schema(type,name,tbl_name,rootpage,sql)VALUES('table','search_index','search_index',0,'CREATE VIRTUAL TABLE search_index using fts5 (title, labels, summary, content, content='''', tokenize=''ascii'')');
CREATE TABLE IF NOT EXISTS 'search_index_data'(id INTEGER PRIMARY KEY, block BLOB);
INSERT INTO search_index_data VALUES(1,X'0a1f000009');
INSERT INTO search_index_data VALUES(10,X'000000000108080008010101020101030101040101050101060101070101080101');
INSERT INTO search_index_data VALUES(137438953473,X'00000023033030310102030104323032300102020101610102040104706f737401020504070906');
INSERT INTO search_index_data VALUES(274877906945,X'00000023033030310202030104323032300202020101610202040104706f737402020504070906');
INSERT INTO search_index_data VALUES(412316860417,X'00000023033030310302030104323032300302020101610302040104706f737403020504070906');
INSERT INTO search_index_data VALUES(549755813889,X'00000023033030310402030104323032300402020101610402040104706f737404020504070906');
INSERT INTO search_index_data VALUES(687194767361,X'00000023033030310502030104323032300502020101610502040104706f737405020504070906');
INSERT INTO search_index_data VALUES(824633720833,X'0000000f07307365636f6e6406020204');
INSERT INTO search_index_data VALUES(962072674305,X'0000000e0630746869726407020204');
INSERT INTO search_index_data VALUES(1099511627777,X'000000510230300808040103040101310908040103040101320a080401030401046974656d08080201030201080201030201080201030201066e756d6265720808030103030108030103030108030103030409090918');
CREATE TABLE IF NOT EXISTS 'search_index_idx'(segid, term, pgno, PRIMARY KEY(segid, term)) WITHOUT ROWID;
INSERT INTO search_index_idx VALUES(1,X'',2);
INSERT INTO search_index_idx VALUES(2,X'',2);
INSERT INTO search_index_idx VALUES(3,X'',2);
INSERT INTO search_index_idx VALUES(4,X'',2);
INSERT INTO search_index_idx VALUES(5,X'',2);
INSERT INTO search_index_idx VALUES(6,X'',2);
INSERT INTO search_index_idx VALUES(7,X'',2);
INSERT INTO search_index_idx VALUES(8,X'',2);
CREATE TABLE IF NOT EXISTS 'search_index_docsize'(id INTEGER PRIMARY KEY, sz BLOB);
INSERT INTO search_index_docsize VALUES(1,X'04000000');
INSERT INTO search_index_docsize VALUES(2,X'04000000');
INSERT INTO search_index_docsize VALUES(3,X'04000000');
INSERT INTO search_index_docsize VALUES(4,X'04000000');
INSERT INTO search_index_docsize VALUES(5,X'04000000');
INSERT INTO search_index_docsize VALUES(6,X'01000000');
INSERT INTO search_index_docsize VALUES(7,X'01000000');
INSERT INTO search_index_docsize VALUES(8,X'03000003');
INSERT INTO search_index_docsize VALUES(9,X'03000003');
INSERT INTO search_index_docsize VALUES(10,X'03000003');
CREATE TABLE IF NOT EXISTS 'search_index_config'(k PRIMARY KEY, v) WITHOUT ROWID;
INSERT INTO search_index_config VALUES('version',4);
CREATE TABLE search_index_state (
    version text not null,
    waiting integer not null -- the entries up to this number are not in the index yet
);
INSERT INTO search_index_state VALUES('2.0.0 with Unicode 14.0.0',0);
CREATE TABLE link_queue (
    feed integer, entry integer,
    links text, -- JSON: [url, text] for each; null if they must be read from the entry
    primary key (feed, entry)
);
CREATE TABLE link_rules (rules text not null);
INSERT INTO link_rules VALUES('96fc5e7ca77bca7b');
CREATE TABLE entry_links (
    entry integer, position integer, target text not null, root text not null,
    site integer not null, -- stands for the site that it leads to
    cites integer not null, -- it leads to another blog
    primary key (entry, position)
) without rowid;
CREATE TABLE cited_blogs (
    feed integer, blog text,
    date integer not null, root text not null, target text not null, -- of the newest citation
    entries text not null, -- JSON: the numbers of the newest entries that cite it
    cites_a_post integer not null,
    primary key (feed, blog)
) without rowid;
CREATE TABLE measures (
    feed integer, name text, version integer not null, value text not null /* JSON */,
    primary key (feed, name)
);
INSERT INTO measures VALUES(2,'activity',5915163495067509666,'[[["2020/01/a-post/", "http://friend1.example/2020/01/a-post/", "2020-01-02"]], 0]');
INSERT INTO measures VALUES(3,'activity',5915163495067509666,'[[["2020/01/a-post/", "http://friend2.example/2020/01/a-post/", "2020-01-02"]], 0]');
INSERT INTO measures VALUES(4,'activity',5915163495067509666,'[[["2020/01/a-post/", "http://friend3.example/2020/01/a-post/", "2020-01-02"]], 0]');
INSERT INTO measures VALUES(5,'activity',5915163495067509666,'[[["2020/01/a-post/", "http://members.example/sesame/2020/01/a-post/", "2020-01-02"]], 0]');
INSERT INTO measures VALUES(2,'clues',7709725190742859100,'[[], ""]');
INSERT INTO measures VALUES(3,'clues',-807396240155425919,'[[], ""]');
INSERT INTO measures VALUES(4,'clues',-3399828882730735020,'[[], ""]');
INSERT INTO measures VALUES(5,'clues',1172464688082539297,'[[], ""]');
INSERT INTO measures VALUES(1,'activity',5915163495067509666,'[[["2020/01/a-post/", "http://friend0.example/2020/01/a-post/", "2020-01-02"], ["second", "http://friend0.example/second", "2020-01-02"], ["third", "http://friend0.example/third", "2020-01-02"]], 0]');
INSERT INTO measures VALUES(1,'clues',-1725051829760053644,'[[], ""]');
CREATE TABLE subscribed_feeds (url text primary key, folders text not null /* JSON */);
INSERT INTO subscribed_feeds VALUES('http://friend0.example/feed/','[["Friends"]]');
INSERT INTO subscribed_feeds VALUES('http://friend1.example/feed/','[["Friends"]]');
CREATE TABLE noticed (subject text primary key, state text not null) without rowid;
INSERT INTO noticed VALUES('cited friend0.example','');
INSERT INTO noticed VALUES('cited friend1.example','');
INSERT INTO noticed VALUES('cited friend2.example','');
INSERT INTO noticed VALUES('cited friend3.example','');
INSERT INTO noticed VALUES('cited friend4.example','');
INSERT INTO noticed VALUES('cited http://friend0.example/2020/01/a-post/','');
INSERT INTO noticed VALUES('cited http://friend1.example/2020/01/a-post/','');
INSERT INTO noticed VALUES('cited http://friend2.example/2020/01/a-post/','');
INSERT INTO noticed VALUES('cited http://friend3.example/2020/01/a-post/','');
INSERT INTO noticed VALUES('cited http://friend4.example/2020/01/a-post/','');
INSERT INTO noticed VALUES('cited http://members.example/sesame/2020/01/a-post/','');
INSERT INTO noticed VALUES('cited members.example/sesame','');
INSERT INTO noticed VALUES('feed http://friend0.example/feed/','alive');
INSERT INTO noticed VALUES('feed http://friend1.example/feed/','alive');
INSERT INTO noticed VALUES('first run','');
INSERT INTO noticed VALUES('links of entries','');
INSERT INTO noticed VALUES('site friend2.example','alive');
INSERT INTO noticed VALUES('site friend3.example','alive');
INSERT INTO noticed VALUES('site members.example/sesame','alive');
INSERT INTO noticed VALUES('source /tmp/old/medium','');
INSERT INTO noticed VALUES('source https://own.example/','');
INSERT INTO noticed VALUES('source https://stories.example/@me','');
CREATE TABLE changes (
    number integer primary key,
    batch integer not null, -- the same for the changes that one run noticed
    at integer not null,
    kind text not null, name text not null, url text not null, detail text not null,
    told integer not null default 0 -- in a summary
);
CREATE TABLE location (folder text not null);
INSERT INTO location VALUES('/tmp/old/workspace');
CREATE TABLE link_checks (
    url text primary key,
    at real not null,
    state text not null,
    reason text not null,
    moved_to text not null,
    due real not null,
    last_alive real not null,
    dead_since real not null,
    unsure_since real not null
);
INSERT INTO link_checks VALUES('http://friend4.example/2020/01/a-post/',1799175231.7642335892,'dead','it answers 404','',1799247231.7642335892,0.0,1799175231.7642335892,0.0);
INSERT INTO link_checks VALUES('http://members.example/sesame/2020/01/a-post/',1799175231.8346619606,'ok','','',1806951231.8346619606,1799175231.8346619606,0.0,0.0);
INSERT INTO link_checks VALUES('http://friend2.example/2020/01/a-post/',1799175231.8399138451,'ok','','',1806951231.8399138451,1799175231.8399138451,0.0,0.0);
INSERT INTO link_checks VALUES('http://friend3.example/2020/01/a-post/',1799175231.840089798,'ok','','',1806951231.840089798,1799175231.840089798,0.0,0.0);
INSERT INTO link_checks VALUES('http://friend0.example/2020/01/a-post/',1799175231.8402647972,'ok','','',1806951231.8402647972,1799175231.8402647972,0.0,0.0);
INSERT INTO link_checks VALUES('http://friend1.example/2020/01/a-post/',1799175231.8404037952,'ok','','',1806951231.8404037952,1799175231.8404037952,0.0,0.0);
CREATE TABLE capture_searches (url text primary key, at real not null, captures text not null /* JSON */);
CREATE INDEX entries_by_revision on entries (revision);
CREATE INDEX post_keys_by_entry on post_keys (entry, key);
CREATE INDEX merged_openers on merged_entries (merged, place, opens) where opens is not null;
CREATE INDEX listing_rows_by_run on listing_rows (listing, run);
CREATE INDEX entry_links_by_site on entry_links (site);
CREATE TRIGGER measures_expire after insert on entries begin delete from measures where feed = new.feed; end;
CREATE INDEX entries_by_feed on entries (feed, date);
PRAGMA writable_schema=OFF;
COMMIT;
pragma user_version = 2;
