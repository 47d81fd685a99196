-- A store that release 1.0.0 wrote, and damaged, on the web of test_upgrade.py. It never changes.
BEGIN TRANSACTION;
CREATE TABLE downloads (url text primary key, content blob not null);
INSERT INTO "downloads" VALUES('https://reader.example/list',X'3C6F706D6C2076657273696F6E3D22322E30223E3C626F64793E3C6F75746C696E6520746578743D22467269656E6473223E3C6F75746C696E6520746578743D224665656420302220786D6C55726C3D22687474703A2F2F667269656E64302E6578616D706C652F666565642F222068746D6C55726C3D22222F3E3C6F75746C696E6520746578743D224665656420312220786D6C55726C3D22687474703A2F2F667269656E64312E6578616D706C652F666565642F222068746D6C55726C3D22222F3E3C6F75746C696E6520746578743D224665656420322220786D6C55726C3D22687474703A2F2F667269656E64322E6578616D706C652F666565642F222068746D6C55726C3D22222F3E3C2F6F75746C696E653E3C2F626F64793E3C2F6F706D6C3E');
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
INSERT INTO "entries" VALUES(1,1,1,1.79906750645132565498e+09,'http://friend0.example/2020/01/a-post/',1799067506,1799067506,'http://friend0.example/','{"id": "http://friend0.example/2020/01/a-post/", "link": "http://friend0.example/2020/01/a-post/", "title": "http://friend0.example/2020/01/a-post/"}');
INSERT INTO "entries" VALUES(2,2,2,1.79906750645142507553e+09,'http://friend1.example/2020/01/a-post/',1799067506,1799067506,'http://friend1.example/','{"id": "http://friend1.example/2020/01/a-post/", "link": "http://friend1.example/2020/01/a-post/", "title": "http://friend1.example/2020/01/a-post/"}');
INSERT INTO "entries" VALUES(3,3,3,1.79906750645151567459e+09,'http://friend2.example/2020/01/a-post/',1799067506,1799067506,'http://friend2.example/','{"id": "http://friend2.example/2020/01/a-post/", "link": "http://friend2.example/2020/01/a-post/", "title": "http://friend2.example/2020/01/a-post/"}');
INSERT INTO "entries" VALUES(4,4,4,1.79906750680892562866e+09,'http://friend5.example/2020/01/a-post/',1799067506,1799067506,'http://friend5.example/','{"id": "http://friend5.example/2020/01/a-post/", "link": "http://friend5.example/2020/01/a-post/", "title": "http://friend5.example/2020/01/a-post/"}');
INSERT INTO "entries" VALUES(5,5,5,1.79906750681009149551e+09,'http://friend6.example/2020/01/a-post/',1799067506,1799067506,'http://friend6.example/','{"id": "http://friend6.example/2020/01/a-post/", "link": "http://friend6.example/2020/01/a-post/", "title": "http://friend6.example/2020/01/a-post/"}');
INSERT INTO "entries" VALUES(6,6,6,1.79906750683701205254e+09,'http://friend4.example/2020/01/a-post/',1799067506,1799067506,'http://friend4.example/','{"id": "http://friend4.example/2020/01/a-post/", "link": "http://friend4.example/2020/01/a-post/", "title": "http://friend4.example/2020/01/a-post/"}');
INSERT INTO "entries" VALUES(7,1,7,1.79906750849790978432e+09,'http://friend0.example/second',1799067508,1799067508,'http://friend0.example/','{"id": "http://friend0.example/second", "link": "http://friend0.example/second", "title": "http://friend0.example/second"}');
INSERT INTO "entries" VALUES(8,7,8,1.79906750849820566177e+09,'http://friend2.example/renamed',1799067508,1799067508,'http://friend2.example/','{"id": "http://friend2.example/renamed", "link": "http://friend2.example/renamed", "title": "http://friend2.example/renamed"}');
INSERT INTO "entries" VALUES(9,8,9,1.79906751472225880623e+09,'http://shop.example/item/0',1799067514,1799067514,'http://shop.example/','{"id": "http://shop.example/item/0", "link": "http://shop.example/item/0", "title": "Item number 0", "content": "<ul><li><a href=\"http://shop.example/item/0\">Item number 0</a></li></ul>"}');
INSERT INTO "entries" VALUES(10,8,9,1.79906751472225880623e+09,'http://shop.example/item/1',1799067514,1799067514,'http://shop.example/','{"id": "http://shop.example/item/1", "link": "http://shop.example/item/1", "title": "Item number 1", "content": "<ul><li><a href=\"http://shop.example/item/1\">Item number 1</a></li></ul>"}');
INSERT INTO "entries" VALUES(11,8,9,1.79906751472225880623e+09,'http://shop.example/item/2',1799067514,1799067514,'http://shop.example/','{"id": "http://shop.example/item/2", "link": "http://shop.example/item/2", "title": "Item number 2", "content": "<ul><li><a href=\"http://shop.example/item/2\">Item number 2</a></li></ul>"}');
CREATE TABLE entry_feeds (number integer primary key, key text not null unique);
INSERT INTO "entry_feeds" VALUES(1,'http://friend0.example/feed/');
INSERT INTO "entry_feeds" VALUES(2,'http://friend1.example/feed/');
INSERT INTO "entry_feeds" VALUES(3,'http://friend2.example/feed/');
INSERT INTO "entry_feeds" VALUES(4,'http://friend5.example/feed/');
INSERT INTO "entry_feeds" VALUES(5,'http://friend6.example/feed/');
INSERT INTO "entry_feeds" VALUES(6,'http://friend4.example/feed/');
INSERT INTO "entry_feeds" VALUES(7,'held http://friend2.example/feed/');
INSERT INTO "entry_feeds" VALUES(8,'listings/shop');
CREATE TABLE entry_marks (
    feed integer, key integer, entry integer, primary key (feed, key, entry)
) without rowid;
INSERT INTO "entry_marks" VALUES(1,-6491761001828876857,7);
INSERT INTO "entry_marks" VALUES(1,-6112732938596456915,1);
INSERT INTO "entry_marks" VALUES(1,-2593110787090146539,1);
INSERT INTO "entry_marks" VALUES(1,-545531378241272915,7);
INSERT INTO "entry_marks" VALUES(1,-45781268512337493,7);
INSERT INTO "entry_marks" VALUES(1,3492718828636191503,7);
INSERT INTO "entry_marks" VALUES(1,5251014027404649146,1);
INSERT INTO "entry_marks" VALUES(1,5510659084760272468,1);
INSERT INTO "entry_marks" VALUES(1,5655056438867032599,7);
INSERT INTO "entry_marks" VALUES(1,5838576091024724706,1);
INSERT INTO "entry_marks" VALUES(1,8143429425202594755,7);
INSERT INTO "entry_marks" VALUES(1,8527252677203101843,1);
INSERT INTO "entry_marks" VALUES(2,-6359563159837533777,2);
INSERT INTO "entry_marks" VALUES(2,-4803399027229905380,2);
INSERT INTO "entry_marks" VALUES(2,2008612212807967452,2);
INSERT INTO "entry_marks" VALUES(2,5510659084760272468,2);
INSERT INTO "entry_marks" VALUES(2,6387239841145782943,2);
INSERT INTO "entry_marks" VALUES(2,8006670370714248204,2);
INSERT INTO "entry_marks" VALUES(3,-8871344415401113545,3);
INSERT INTO "entry_marks" VALUES(3,-4485233577047775694,3);
INSERT INTO "entry_marks" VALUES(3,5510659084760272468,3);
INSERT INTO "entry_marks" VALUES(3,6650991392750456345,3);
INSERT INTO "entry_marks" VALUES(3,8116548655000100473,3);
INSERT INTO "entry_marks" VALUES(3,8404144221354811279,3);
INSERT INTO "entry_marks" VALUES(4,-9207360734273935209,4);
INSERT INTO "entry_marks" VALUES(4,-2867457445826761596,4);
INSERT INTO "entry_marks" VALUES(4,-1986279667555971829,4);
INSERT INTO "entry_marks" VALUES(4,-1209293739180604087,4);
INSERT INTO "entry_marks" VALUES(4,4679283140217868372,4);
INSERT INTO "entry_marks" VALUES(4,5510659084760272468,4);
INSERT INTO "entry_marks" VALUES(5,-2202721335256155582,5);
INSERT INTO "entry_marks" VALUES(5,380995102152931636,5);
INSERT INTO "entry_marks" VALUES(5,3233935580536167369,5);
INSERT INTO "entry_marks" VALUES(5,3745351041318720806,5);
INSERT INTO "entry_marks" VALUES(5,5510659084760272468,5);
INSERT INTO "entry_marks" VALUES(5,8199043546963910654,5);
INSERT INTO "entry_marks" VALUES(6,-8664045689650058091,6);
INSERT INTO "entry_marks" VALUES(6,-4964561141925085719,6);
INSERT INTO "entry_marks" VALUES(6,-1762321823869665691,6);
INSERT INTO "entry_marks" VALUES(6,2411011023908136810,6);
INSERT INTO "entry_marks" VALUES(6,5510659084760272468,6);
INSERT INTO "entry_marks" VALUES(6,7871479106681354659,6);
INSERT INTO "entry_marks" VALUES(7,-6614894917887325907,8);
INSERT INTO "entry_marks" VALUES(7,-4594758733458009506,8);
INSERT INTO "entry_marks" VALUES(7,-4310118268160672524,8);
INSERT INTO "entry_marks" VALUES(7,7197266955447672698,8);
INSERT INTO "entry_marks" VALUES(7,7499319033112758533,8);
INSERT INTO "entry_marks" VALUES(7,8548533936010964395,8);
INSERT INTO "entry_marks" VALUES(8,-7998302866352872353,10);
INSERT INTO "entry_marks" VALUES(8,-6982939304550646924,9);
INSERT INTO "entry_marks" VALUES(8,-6150576728359526212,9);
INSERT INTO "entry_marks" VALUES(8,-5014859678861725233,9);
INSERT INTO "entry_marks" VALUES(8,-4310111698469012057,11);
INSERT INTO "entry_marks" VALUES(8,-3493891653880973458,11);
INSERT INTO "entry_marks" VALUES(8,-2628727580211230245,9);
INSERT INTO "entry_marks" VALUES(8,-1337526557777041074,10);
INSERT INTO "entry_marks" VALUES(8,454841663183349955,11);
INSERT INTO "entry_marks" VALUES(8,852971244994465114,10);
INSERT INTO "entry_marks" VALUES(8,964292745661754915,10);
INSERT INTO "entry_marks" VALUES(8,995570115961990513,10);
INSERT INTO "entry_marks" VALUES(8,1967402932293019742,11);
INSERT INTO "entry_marks" VALUES(8,2760111800888357882,9);
INSERT INTO "entry_marks" VALUES(8,3728454401056853080,9);
INSERT INTO "entry_marks" VALUES(8,3936460814109308885,9);
INSERT INTO "entry_marks" VALUES(8,4224986483522289819,11);
INSERT INTO "entry_marks" VALUES(8,4907835804613631836,11);
INSERT INTO "entry_marks" VALUES(8,5345747476074470529,10);
INSERT INTO "entry_marks" VALUES(8,6462144414614842988,11);
INSERT INTO "entry_marks" VALUES(8,7149814374967908070,10);
CREATE TABLE listing_rows (
    number integer primary key, -- rises in page order
    listing text not null,
    key text not null,
    run integer not null, -- the last that saw it
    kept integer not null,
    row text not null, -- JSON: its fields, its date, and [url, text] for each link
    unique (listing, key)
);
INSERT INTO "listing_rows" VALUES(1,'shop','d88175eca61c940131d774ca 1',1,1,'[{"title": "Item number 0", "url": "http://shop.example/item/0", "date": "", "summary": "", "page": "http://shop.example/", "root": "http://shop.example", "status": "unvisited", "feed_url": ""}, "", [["http://shop.example/item/0", "Item number 0"]]]');
INSERT INTO "listing_rows" VALUES(2,'shop','8001f0e4b13c88380ccc007f 1',1,1,'[{"title": "Item number 1", "url": "http://shop.example/item/1", "date": "", "summary": "", "page": "http://shop.example/", "root": "http://shop.example", "status": "unvisited", "feed_url": ""}, "", [["http://shop.example/item/1", "Item number 1"]]]');
INSERT INTO "listing_rows" VALUES(3,'shop','ee785de1c1a2a93ec60857da 1',1,1,'[{"title": "Item number 2", "url": "http://shop.example/item/2", "date": "", "summary": "", "page": "http://shop.example/", "root": "http://shop.example", "status": "unvisited", "feed_url": ""}, "", [["http://shop.example/item/2", "Item number 2"]]]');
CREATE TABLE listings (name text primary key, run integer not null, finished_as text not null);
INSERT INTO "listings" VALUES('shop',1,'55a18748e740589c00d814b9c8b295a0afae435bb893abe289afce78eff2e9f4');
CREATE TABLE merged_changes (merged integer, place integer, primary key (merged, place)) without rowid;
CREATE TABLE merged_entries (
    merged integer,
    place integer, -- orders by date, then by first sight
    entry integer not null,
    id text, -- if it is not shown under its own
    opens text, -- the name of the archive page that it begins, if any
    primary key (merged, place)
) without rowid;
CREATE TABLE merged_feeds (
    number integer primary key,
    name text not null unique,
    definition text not null,
    revision integer not null default 0, -- of the entries, when they were last chosen
    origins text not null default '{}' -- JSON: a fingerprint of each feed that they were chosen from
);
CREATE TABLE merged_files (
    destination text, name text, version text not null, stamp text not null, primary key (destination, name)
) without rowid;
CREATE TABLE pages (
    source text not null,
    address text not null,
    page blob not null, -- JSON, compressed
    primary key (source, address)
);
INSERT INTO "pages" VALUES('https://own.example/','own.example',X'78019594CF72C22010C65F2593732D8168A29E7AEBA9D307C8381D0C6BC214C14970D476FAEE65A168ECF867BC856F617F61BF65BFD36DA7D27992B6D66EFA392166A79F61CFD71B05247D4AD24FA94588AF15AE7BB3ED6AB875426C31BCE2AA07B75F00171FE07344092C6F3001A65B1B2157123C02D71AF6F65AF20D6F8030FF573D3FF43145CDB5D1B2E6FE1A98C34AAB00C39547BC1D9286770274BA70C1CD76A964DF9E882B00E137637469F6E16435A27E290E2E63F6943046CB625CD20973F2BB12D0210933562E9AF2CECA5A41DC9B4DB2BC9CB0DC455E3BB393BA495AFE05BE8057CEE4AC642C63743A38D398AEC79C5738948EC7059D66B3D9E0CC0AB4BE05A2C5AC98E6AC288720B87D21C7C90B77A32147F056491E7E0E2BC775DDBADFC5AA57583AD232E2C3971ACB5D342319254D28CEC817C71B3B6CBF8BBB90785E53F4005D7988E84B7B9778342012838044F4F6216230E62EF2E45F64FE29081D3F0AF5C6DE651EED8FC8202071F22831F4C55DE4A97D22F34F4128BE28C293173F0CDCF7A5161A0C8361CF04199B243CD285CB97B66E06B937786ACEC80C8F1291D840513D3739AAFF6C88F279A9A21A2F83F435682B8D3ECE981E14D4D674717E85B51F48D5E2E7171967A99C');
INSERT INTO "pages" VALUES('https://own.example/','own.example/page/2',X'780195525B6E833010BC4AE4EFA6064C20C905FAD51390A872EC05AC828D8C511255BD7B595BCE434A1455E283DD999DF13E7EC8643BB25D90D6B961DC526A8EFA1D4EBC1F3AA0036F806694BC2DC8B7D232D0FA0EE3D14C56C0B34264C809E19A772360045C7E81D7882970BC41811DC998CC578CAF6AC9044B4BB12328D01BA96A05DE16630D27877C6FCFCF63FC175C1BAD04F76D20E894EB00E1CA733FCF8B865B099AEC6770980E9D1ADBAB6C0D203D19D1833985CA6A99FA509E67C5C47F5E0C35AA3926DC3A253A08689E94255B27F97A3D231FD61C956E160224B7F89EC73529DB9405637951DCD41C9415EDF31A9695C56693B0A4BCA9E1C3BCAB50832D702D5A637D4715F640DB8C72841F6D384BB28426296DC29B97FECD7EE1B777F0908592F7ADE268B2FF3AFA8E5F3A5EE6121D43021DD97F1DFDBC5E3A5EA61A1D43628F236EE7639E377C9D71E48495C739C4ECFD5B63F646AF07ED94D1972B1CA103E18C8D171E627FB2D5FEF70FFDE6174A');
INSERT INTO "pages" VALUES('https://own.example/','own.example/2020/01/growing-hazel',X'78017552C16EC3200CFD15C47909842C6BD6DB4EFB801DD36AA2C169D0084484ACEDA6FDFB30A89BAA695290FCB0FDCCF3CB275DBDA15B42C710E665CB983BD912CE729A0D30C10567BC6247EF4EDA1E8B517E8061F48ED0376D55EE9A0CE2C5ADBE87FF78B042AD981EA459001148F50A89E37A05411E9160475BA564530B25A454D03E3CEE28124C4EE941431A8BD8C239607D1A2F2FCB35EEA57556F732A9C264D0C100A6BB54FB9CC5902486EE63C1BC1E8C5EC65FEA0140A506CC1EDC3977774595A0BA44569EBE44881C5DC454FAA07B03315BD5774408DEF07AD38818D3DBA1F102575BF0AAE06D6A4766A5DF490936F84BD13B1B621499448B87F3C85637F7B1EAC918220F6E0D5940495E0072484A544BF7F86869FBD1F9A4A11311B39949CCA2CBD1E4C1EBB8FCCD1FA36531BB2524875335FA9D09C76858FC053223BEF656511A3AC5276B677F36B780813E387F7526E3B4E66EFFF50DC54FB657');
INSERT INTO "pages" VALUES('https://own.example/','own.example/2020/01/growing-fennel',X'78017552CB6E833010FC15E473C1E629C8ADA77E408F24AA8C5982556323639A4455FFBD5E135A295525903CCCEEAC67874FB25A450E11199D9B9703A5E6A213B8F2695640339631CA527AB6E622F5391E406B50943C45E45DEA7E6B9B14E2C5AC56C07F4258D1AF480F5C2D800878FF064163FF048E9F51E04844C97859675D55405E56153B1214984C2F0709612C620D5787F5613CBF2DFB59706DB4143CD842D249A700E936D4BE6C6EA2CD0D39F98A79ED945CC65FED01A00F1DC876E6BAB5B7711A607FF3B22C3C4111355A8F09B74E0A059E4D0BFFA64551A5356B1A4F3D4CF55F70BB314B6356857E94EEE547948076F6160BA39D3F79A9DC2BE77596354D91D758F5AC54C43BB3BABB85247A05B89FA3041D9313DE9B6B311A1B6CB499C774A61C598CDA273D58E90328FFA4CDE3D92C2EA48CD5FB9A5071F4A9F91F6193C4AB3CB80A63277F6D69F4CFFA1650209CB17B3E1B0EBB6E4F5FDF2312B868');
INSERT INTO "pages" VALUES('https://own.example/','own.example/sitemap.xml',X'7801A553ED6AC3300C7C95E2DF5BF331B6425FA50D45B12FB1996307DBA1D9C6DE7D51B6A4143618E487C1A7934E675BFE1043B0E2B8133AA53E1EB3CC5FDD1E2375BD45164D4247FD7EECAC78D88957E314A7FE843914FD1024FEAAE70C3530DD908D60045217CC324B08895A16388BFAF05C1C9E0A7A696A8912EA2C58A0F3CA34067367C60E63E2FCB93DBDC5652FC9796724CDA761329964C1F4A99A503FD4D6447DD36900B5B2B51F6FA9E4A4F661E5F4E4D9B876C51D5C32DECDF8F4EBBD957999677991B5C15FA7CA474DEFB0197BBA5B93ADFFD5B7931B6CA86FE0DC2603B00A61830145DA1ADA2020A1688B81DA04A937F4A79EFFC3DDEBF16B563C59111632F9B00CE2379E07ED547D7E0188C0F9C0');
INSERT INTO "pages" VALUES('https://own.example/','own.example/2020/01/growing-dahlia',X'7801758FD10E82300C457FC5EC591DFAE8AF1863CA5658E368C93602C6F8EF520CF8E4DB4EEFDD6DEFCB0C299ACBCE8452FA7CB156463EE2045D1FD19EAB7365AB936D938CC4EDC1438804D6EC77E641ECF51BD419B9E824CB901CFE8B52871F546E20665442F0775C52D61116683540CD9D786A089725CA8C5359B50CCFBCBE1DB03039584AA8B15089A8F2F536533FD49172F8E534887E536B997E566017246D5A98EF9B4B6FDCCD3D4978E38C115D91B41EF2E565D1F5F6FE006EE26717');
INSERT INTO "pages" VALUES('https://own.example/','own.example/robots.txt',X'7801758FD10E82300C457F85ECD9C03BBF628C295B91C5D192B5448CF1DFA553E0C9B79DDEDBDEBB979B73726DE506D549DAA6E107D5B8C038256C3277AC52EBA2EE54B97BA4604EE804A94C84E7ECF1DFB6ED84D9E41E92A01142B862B9B28D50E16607CC3C72887DC412624CB806FF3481A76C6F0FC4143D94DE66D4A8094D3E5F569AE62E45198E3B3D62D8D58E97C30AE407CEBB36ACFD22DD761ED77F46A69D05137AE5BC15F972093A5FDE1F2EE063FF');
INSERT INTO "pages" VALUES('https://own.example/','own.example/2020/01/growing-elder',X'78017552DB6E83300CFD1594E7714B81D2BEED691FB0475A4D69624AB490A010D656D3FE7D7658374DD32422E5E4D8C73E36EF6CF186ED13368430CDFB3C77179BC1558C93819C17BCC88B323F7B77D1F69C8251E073F690B0576DD59A351AC2B35BBC84FF7428422D44F7C2CC4008847A81A8717F8220CE2470607C576FEB96575C957D2D4B716024303AA57B0DB12C610BD740F1B1BCB8CDF7BB14D6592D45744564D0C100D15D8C7D5ACD24D10C3B62C0B49C8C9E871FE91E40C504624FEEBA66776919A1BAA16A11BF28481A1D62267CD0D200B2E5064FB36BDA0D6FB62D52BF8BE2038D362DCAB4A8633A292BFD96646083BFA5D2D9803754E298BDABEAB6D8560D053D1A9388935BC2DA7F963C03ACD72423B3EC483D0B2B07E7A3858E23CEA75C104B4BC61DF75EE3ECAB3F7B16E9E4E610174CD15F1322C101F7857FC0AA487DFC36148B8ED8B176F67B70331890C1F9FB62561CA7DC1D3F3E01A9B0B554');
INSERT INTO "pages" VALUES('https://own.example/','own.example/2020/01/growing-gorse',X'780175524D6F83300CFD2B28E742422AFA75DB693F60475A4D2131345A481084B5D5B4FF3E3BAC9BAA691207BF3CFBD9CFE683CDA363878C9D631CA603E7E1E20BB8AA7E70C0A590828B927763B858DFE55D1827E06C95B137EBCD52D53BC25398470DFFE9508699896E959B801028F30A49E3FE045175247064A281AA515B29373B2DDABD393212E883B1AD85D496B0876BA4FCD45EDDA67BAC950FDE6A955C11196D7440749D729F17335932C34E9830CC8DB3D3F957BA0530A980D8265C97EA3A2F1334375415E94B82A45123666A8C563B40B65CAF32B9966841C87287D463537CA0D5E6A2CCC5369593B2B1EF59013E8EB75C071F31422589D5DB6ABDDF55A2A21E4FCE65AA09735CE62FB2178025CC0A32CB4E34B3F2FA8CB722CFB544CC07AE88A523E38DDBD1E2EE377FEEACF2214C311D98B2BF37448267BC17FE018B220DFB682835ED71621BFCCFE22670A06318EF875970DA727DFAFC022022B654');
INSERT INTO "pages" VALUES('https://own.example/','own.example/2020/01/growing-cedar',X'78017590DD6E83300C855F05E57A5DF8DD689F6097BBA76832C440444850082AD5B4775F1C44274DEA45249F1C9FCFB2BFD96A15BB446C706E5E2E9C9B9B7EC50DA659214FE334E671C27B6B6E52F7A7160558CE5E22364A2DF6D4A4482F66B52D3EE3508758C9EE402D480A417C61601C5FE8A027C09535EFE95BDEA56597155DD1C4706504988C909DC43096B4C6CD517F180FF7E5A85BD046CB16C256643AE914925D85DE8FD528674670A361B5B7E7B5517219FEC01DA208EDE43666DBB3D5290952DC3D33CFFD3B67659914852FD927288069C26896A0A327778BB62C49628A3356131B743B18FB1835F89BF82B075DC5FFA97B6442EDA4D18FCC820A5B67ECB1FCAEC32E55FDF30B030F8C48');
INSERT INTO "pages" VALUES('https://own.example/','own.example/2020/01/growing-apple',X'78017590D16E83300C457F25CA733B0865A2ED17EC71EF144D267120222408824A35EDDF8783E8A4497DF3F5F53D96FDCDE7D1F22BE36D08C3744D127F776FB8403F584CB2344B935424CDE8EFC6354718A8CB0F8C77C6A92DD55BD2939F4789AF3834A166B235D8094921A82F8C8CBD85011A02DC7871D6BA101245ADF47B515C6E9C00BD57461B8C6B493B5C02CDC7F5F098F65A82F3CE48885791194CB0487619673F666F83EF20749E57AB3DCCB53553FB07D6882A8E935BFB65CB964711A57AACCC3C3FB0539EE622BF9C45B6F63FC102F43DB2C180632F1EC796931029E539AF080E4EB67E7CEE6AD7A7AC6F8EBA4CFF53B7488F2E18EF9E99092DCAE0C7FDFA4DC763CAEAE717F5FB8CD6');
INSERT INTO "pages" VALUES('https://own.example/','own.example/2020/01/growing-birch',X'78017590CD6E833010845F05F99C14F3130179821C7B27A85ACC0216FE416014A2AAEF5ED68854AA949BC733F3AD76BFD93229760D58EFDC385FC3D03ECC07AEA0478561CC631EF228EC26FB90A63BD772127DC84E011BA469F69656A467BB4C02DF7128D12C64B7A0662485D07CA1671C5FE8A023C09DB52924114F04CFD32CBB64786704D0B691AD443F96B4C1D551DE8F87E77CBC05186BA400BF15994E3A8564973E7B5BAC7276003758566DF6B8D44ACEFD1FB8456C7C9CDCDAAE7BB73C475E36CF8D99A6A720898AE2C2E322CFB7FF4F50005A63304A30C19BC3056B12459CFA8C550407237A3BBD66F5DB51B6337B5DF2FFD4BDA2D13869CDAB33A342E1EC746CBF6BBF4C59FDFC021D078C30');
CREATE TABLE permalinks (address text, feed text, primary key (address, feed)) without rowid;
INSERT INTO "permalinks" VALUES('friend0.example/2020/01/a-post','http://friend0.example/feed/');
INSERT INTO "permalinks" VALUES('friend0.example/second','http://friend0.example/feed/');
INSERT INTO "permalinks" VALUES('friend1.example/2020/01/a-post','http://friend1.example/feed/');
INSERT INTO "permalinks" VALUES('friend2.example/2020/01/a-post','http://friend2.example/feed/');
INSERT INTO "permalinks" VALUES('friend4.example/2020/01/a-post','http://friend4.example/feed/');
INSERT INTO "permalinks" VALUES('friend5.example/2020/01/a-post','http://friend5.example/feed/');
INSERT INTO "permalinks" VALUES('friend6.example/2020/01/a-post','http://friend6.example/feed/');
CREATE TABLE polls (url text primary key, state text not null /* JSON */);
INSERT INTO "polls" VALUES('http://friend0.example/feed/','{"url": "http://friend0.example/feed/", "title": "apple", "site": "http://friend0.example/", "former_sites": [], "home": "", "members": {}, "newest": 0, "has_entries": true, "new_owner": "", "moved_to": "", "etag": "\"130daeca2c808710\"", "modified": "", "ttl": 0, "due": 1799070513.2474933, "not_before": 0, "status": 304, "failure": "", "failures": 0, "missing_since": 0, "missing_polls": 0, "gone": false}');
INSERT INTO "polls" VALUES('http://friend4.example/feed/','{"url": "http://friend4.example/feed/", "title": "elder", "site": "http://friend4.example/", "former_sites": [], "home": "", "members": {}, "newest": 0, "has_entries": true, "new_owner": "", "moved_to": "", "etag": "\"d6d16ff8858eb0a9\"", "modified": "", "ttl": 0, "due": 1799070513.2478878, "not_before": 0, "status": 304, "failure": "", "failures": 0, "missing_since": 0, "missing_polls": 0, "gone": false}');
INSERT INTO "polls" VALUES('http://friend2.example/feed/','{"url": "http://friend2.example/feed/", "title": "cedar", "site": "http://friend2.example/", "former_sites": [], "home": "", "members": {}, "newest": 0, "has_entries": true, "new_owner": "Another name http://friend2.example/", "moved_to": "", "etag": "\"e6a47739bd914db7\"", "modified": "", "ttl": 0, "due": 1799070513.2478225, "not_before": 0, "status": 304, "failure": "", "failures": 0, "missing_since": 0, "missing_polls": 0, "gone": false}');
INSERT INTO "polls" VALUES('http://friend5.example/feed/','{"url": "http://friend5.example/feed/", "title": "fennel", "site": "http://friend5.example/", "former_sites": [], "home": "", "members": {}, "newest": 0, "has_entries": true, "new_owner": "", "moved_to": "", "etag": "\"f2d7ee69b00a5d79\"", "modified": "", "ttl": 0, "due": 1799070513.2479563, "not_before": 0, "status": 304, "failure": "", "failures": 0, "missing_since": 0, "missing_polls": 0, "gone": false}');
INSERT INTO "polls" VALUES('http://friend6.example/feed/','{"url": "http://friend6.example/feed/", "title": "gorse", "site": "http://friend6.example/", "former_sites": [], "home": "", "members": {}, "newest": 0, "has_entries": true, "new_owner": "", "moved_to": "", "etag": "\"52e29797b91d6fb5\"", "modified": "", "ttl": 0, "due": 1799070513.2480223, "not_before": 0, "status": 304, "failure": "", "failures": 0, "missing_since": 0, "missing_polls": 0, "gone": false}');
INSERT INTO "polls" VALUES('http://friend1.example/feed/','{"url": "http://friend1.example/feed/", "title": "birch", "site": "http://friend1.example/", "former_sites": [], "home": "", "members": {}, "newest": 0, "has_entries": true, "new_owner": "", "moved_to": "", "etag": "\"52ab63ce2d45b7b8\"", "modified": "", "ttl": 0, "due": 1799092713.2477357, "not_before": 1799067513.2477357, "status": 200, "failure": "it is not a feed", "failures": 4, "missing_since": 1796475508.4981241, "missing_polls": 4, "gone": true}');
CREATE TABLE post_keys (
    seen integer primary key, key integer, feed integer, entry integer, unique (key, feed)
);
INSERT INTO "post_keys" VALUES(1,-1589487708347209513,1,1);
INSERT INTO "post_keys" VALUES(2,1985463066415069669,1,1);
INSERT INTO "post_keys" VALUES(3,-2451900298775214377,1,1);
INSERT INTO "post_keys" VALUES(4,-5594139933877409841,2,2);
INSERT INTO "post_keys" VALUES(5,2996294701002657411,2,2);
INSERT INTO "post_keys" VALUES(6,8121502128439726917,2,2);
INSERT INTO "post_keys" VALUES(7,8206443715007368502,3,3);
INSERT INTO "post_keys" VALUES(8,1328637341799125058,3,3);
INSERT INTO "post_keys" VALUES(9,5380137588835324264,3,3);
INSERT INTO "post_keys" VALUES(10,-6137485044484884857,4,4);
INSERT INTO "post_keys" VALUES(11,1495900238550467817,4,4);
INSERT INTO "post_keys" VALUES(12,1625938104986555340,4,4);
INSERT INTO "post_keys" VALUES(13,9084694768549487994,5,5);
INSERT INTO "post_keys" VALUES(14,-6087957814740196834,5,5);
INSERT INTO "post_keys" VALUES(15,-7388715650533855226,5,5);
INSERT INTO "post_keys" VALUES(16,3473039644572892511,6,6);
INSERT INTO "post_keys" VALUES(17,-4219957257204807127,6,6);
INSERT INTO "post_keys" VALUES(18,-2941706244676940305,6,6);
INSERT INTO "post_keys" VALUES(19,1224820247759196791,1,7);
INSERT INTO "post_keys" VALUES(20,-3213347367219150752,1,7);
INSERT INTO "post_keys" VALUES(21,2856377954528963731,1,7);
INSERT INTO "post_keys" VALUES(22,-8754809762256541808,7,8);
INSERT INTO "post_keys" VALUES(23,-4886556970500687476,7,8);
INSERT INTO "post_keys" VALUES(24,4152008619898679751,7,8);
INSERT INTO "post_keys" VALUES(25,-1321392021188046009,8,9);
INSERT INTO "post_keys" VALUES(26,-5870665276804809885,8,9);
INSERT INTO "post_keys" VALUES(27,-8331654678203666041,8,9);
INSERT INTO "post_keys" VALUES(28,608984944747136753,8,9);
INSERT INTO "post_keys" VALUES(29,8418249928522255185,8,10);
INSERT INTO "post_keys" VALUES(30,-2035319109831382891,8,10);
INSERT INTO "post_keys" VALUES(31,1229036459088776065,8,10);
INSERT INTO "post_keys" VALUES(32,-451788819591193424,8,10);
INSERT INTO "post_keys" VALUES(33,5522357460760607066,8,11);
INSERT INTO "post_keys" VALUES(34,8428990528001449955,8,11);
INSERT INTO "post_keys" VALUES(35,-303793302259748129,8,11);
INSERT INTO "post_keys" VALUES(36,-7924597995840580198,8,11);
CREATE TABLE posts (
    source text not null,
    address text not null,
    url text not null,
    title text not null,
    published text not null,
    links text not null, -- JSON: [url, text, target, root] for each
    rules text not null, -- the fingerprint of the table that gave those targets and roots
    primary key (source, address)
);
INSERT INTO "posts" VALUES('https://own.example/','own.example/2020/01/growing-apple','https://own.example/2020/01/growing-apple/','Huoltokatko','2020-01','[]','f42419209c06cc3d');
INSERT INTO "posts" VALUES('https://own.example/','own.example/2020/01/growing-birch','https://own.example/2020/01/growing-birch/','Huoltokatko','2020-01','[]','f42419209c06cc3d');
INSERT INTO "posts" VALUES('https://own.example/','own.example/2020/01/growing-cedar','https://own.example/2020/01/growing-cedar/','Huoltokatko','2020-01','[]','f42419209c06cc3d');
INSERT INTO "posts" VALUES('https://own.example/','own.example/2020/01/growing-elder','https://own.example/2020/01/growing-elder/','Growing elder','2020-01-05','[["http://friend4.example/2020/01/a-post/", "elder", "http://friend4.example/2020/01/a-post/", "http://friend4.example"]]','f42419209c06cc3d');
INSERT INTO "posts" VALUES('https://own.example/','own.example/2020/01/growing-fennel','https://own.example/2020/01/growing-fennel/','Growing fennel','2020-01-06','[["http://friend5.example/2020/01/a-post/", "fennel", "http://friend5.example/2020/01/a-post/", "http://friend5.example"]]','f42419209c06cc3d');
INSERT INTO "posts" VALUES('https://own.example/','own.example/2020/01/growing-gorse','https://own.example/2020/01/growing-gorse/','Growing gorse','2020-01-07','[["http://friend6.example/2020/01/a-post/", "gorse", "http://friend6.example/2020/01/a-post/", "http://friend6.example"]]','f42419209c06cc3d');
INSERT INTO "posts" VALUES('https://own.example/','own.example/2020/01/growing-hazel','https://own.example/2020/01/growing-hazel/','Growing hazel','2020-01-08','[["http://friend7.example/2020/01/a-post/", "hazel", "http://friend7.example/2020/01/a-post/", "http://friend7.example"]]','f42419209c06cc3d');
CREATE TABLE sources (source text primary key, how text, home text, warnings text, notes text);
INSERT INTO "sources" VALUES('https://own.example/','its index pages','https://own.example/','[]','{"fronts": []}');
CREATE TABLE visits (key text primary key, visit text not null /* JSON */);
INSERT INTO "visits" VALUES('friend5.example','{"key": "friend5.example", "url": "http://friend5.example/2020/01/a-post/", "at": 1795611506.7889652, "landed": "", "root": "http://friend5.example", "title": "fennel", "feed_url": "http://friend5.example/feed/", "advertised": ["http://friend5.example/feed/"], "post_survives": true, "failure": "", "failures": 0, "due": 1798203506.7889652}');
INSERT INTO "visits" VALUES('friend6.example','{"key": "friend6.example", "url": "http://friend6.example/2020/01/a-post/", "at": 1795611506.7887726, "landed": "", "root": "http://friend6.example", "title": "gorse", "feed_url": "http://friend6.example/feed/", "advertised": ["http://friend6.example/feed/"], "post_survives": true, "failure": "", "failures": 0, "due": 1798203506.7887726}');
INSERT INTO "visits" VALUES('friend4.example','{"key": "friend4.example", "url": "http://friend4.example/2020/01/a-post/", "at": 1795611506.7890732, "landed": "", "root": "http://friend4.example", "title": "elder", "feed_url": "http://friend4.example/feed/", "advertised": ["http://friend4.example/feed/"], "post_survives": true, "failure": "", "failures": 0, "due": 1798203506.7890732}');
INSERT INTO "visits" VALUES('friend7.example','{"key": "friend7.example", "url": "http://friend7.example/2020/01/a-post/", "at": 1795611506.7822819, "landed": "", "root": "http://friend7.example", "title": "Huoltokatko", "feed_url": "", "advertised": [], "post_survives": false, "failure": "", "failures": 0, "due": 1798203506.7822819}');
CREATE INDEX entries_by_feed on entries (feed);
CREATE INDEX entries_by_revision on entries (revision);
CREATE INDEX entries_by_change on entries (changed);
CREATE INDEX post_keys_by_entry on post_keys (entry, key);
CREATE INDEX merged_openers on merged_entries (merged, place, opens) where opens is not null;
CREATE INDEX listing_rows_by_run on listing_rows (listing, run);
COMMIT;
pragma user_version = 1;
