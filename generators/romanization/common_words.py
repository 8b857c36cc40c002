"""How the commonest Hindi words are typed in chat. The spellings are model-written."""

from cmtrees.generators.romanization.sounds import letter_table, plain_form

# The usual spelling comes first, and the others in falling order of use.
_NATIVE = """
है: hai h he; हैं: hain hai h; हूँ: hoon hu hun; हो: ho; था: tha; थी: thi; थे: the; थीं: thi thin
के: ke k; की: ki; का: ka; को: ko; से: se; ने: ne; में: mein me mai; पर: par pe pr; पे: pe
तक: tak tk; लिए लिये: liye lie; साथ: saath sath; बाद: baad bad; पहले: pehle pahle phle
बारे: baare bare; पास: paas pas; बीच: beech bich; बिना: bina; द्वारा: dwara dvara; तरह: tarah trah
तरफ: taraf trf; और: aur or; या: ya; कि: ki k; लेकिन: lekin; मगर: magar; अगर: agar agr; तो: to toh
भी: bhi b; ही: hi; क्योंकि: kyunki kyuki kyonki; इसलिए: isliye islie; ताकि: taki taaki
हालाँकि: halanki haalanki; नहीं नही: nahi nahin nhi; न: na; ना: na naa; मत: mat; हाँ: haan ha han
जी: ji; मैं: main mai me; मुझे: mujhe muje; मैंने: maine mene; मुझसे: mujhse; मेरा: mera
मेरी: meri; मेरे: mere; हम: hum ham; हमें: hume humein hamein; हमने: humne hamne
हमारा: hamara humara; हमारी: hamari humari; हमारे: hamare humare; तू: tu; तुझे: tujhe; तेरा: tera
तेरी: teri; तेरे: tere; तुम: tum; तुमने: tumne; तुम्हें तुम्हे: tumhe tumhein tumhen; तुमसे: tumse
तुम्हारा: tumhara; तुम्हारी: tumhari; तुम्हारे: tumhare; आप: aap ap; आपको: aapko apko
आपका: aapka apka; आपकी: aapki apki; आपके: aapke apke; आपने: aapne; आपसे: aapse apse; अपना: apna
अपनी: apni; अपने: apne; खुद: khud; यह: yeh ye yah; ये: ye yeh; वह: woh wo vo; वो: wo woh vo
वे: ve wo; इस: is iss; उस: us uss; इन: in; उन: un; इसे: ise isse; उसे: use usse; इससे: isse
उससे: usse; इसने: isne; उसने: usne; यही: yahi; वही: wahi; इसका: iska; इसकी: iski; इसके: iske
इसमें: isme ismein; उसका: uska; उसकी: uski; उसके: uske; उसमें: usme usmein; उनका: unka; उनकी: unki
उनके: unke; उनसे: unse; उन्हें: unhe unhein unhen; इन्हें: inhe inhein; उन्होंने: unhone unhonne
जो: jo; जिस: jis; जिसे: jise; जिसके: jiske; जिससे: jisse; जिसमें: jisme jismein
जिन्हें: jinhe jinhein; कोई: koi; किसी: kisi; कुछ: kuch kuchh; सब: sab sb; सभी: sabhi; सबसे: sabse
हर: har; कई: kai kayi; सारा: sara saara; सारे: saare sare; दोनों: dono donon; क्या: kya kia
क्यों: kyun kyu kyon; कौन: kaun kon; कब: kab kb; किस: kis; कहाँ: kahan kaha; कैसे: kaise kese
कैसा: kaisa; कैसी: kaisi; कितना: kitna; कितने: kitne; कितनी: kitni; इतना: itna; यहाँ: yahan yaha
वहाँ: wahan waha vahan; जहाँ: jahan jaha; कहीं: kahin kahi; अब: ab; अभी: abhi; जब: jab jb
तब: tab tb; कभी: kabhi kbhi; फिर: phir fir; आज: aaj aj; कल: kal; हमेशा: hamesha humesha
ऐसा: aisa esa; ऐसे: aise ese; ऐसी: aisi; जैसा: jaisa; जैसे: jaise jese; वैसे: waise vaise wese
बहुत: bahut bohot bhut; ज़्यादा: zyada jyada jada; कम: kam; काफ़ी: kaafi kafi; थोड़ा: thoda thora
सिर्फ़: sirf; केवल: keval kewal; बिल्कुल: bilkul; शायद: shayad; ज़रूर: zaroor jarur zarur
ठीक: theek thik; वाला: wala vala; वाले: wale vale; वाली: wali vali; आगे: aage age
पीछे: peeche piche; ऊपर: upar; नीचे: neeche niche; अंदर: andar; बाहर: bahar baahar; दूर: door dur
वापस: wapas vapas; ओर: or ore; एक: ek; दो: do; तीन: teen tin; चार: char chaar; पाँच: paanch panch
छह: chhe cheh; दस: das; सौ: sau; कर: kar kr; करना: karna krna; करने: karne krne; करता: karta krta
करते: karte krte; करती: karti krti; करो: karo kro; करें: karein kare karen; करके: karke
करेंगे: karenge krenge; करेगा: karega; किया: kiya; किए किये: kiye; होना: hona; होने: hone
होता: hota; होती: hoti; होते: hote; होगा: hoga; होगी: hogi; होंगे: honge; हुआ: hua; हुई: hui
हुए: hue huye; रहा: raha rha; रही: rahi rhi; रहे: rahe rhe; रह: reh rah; रहने: rehne rahne
रहते: rehte rahte; रहता: rehta rahta; रहती: rehti rahti; गया: gaya gya; गई गयी: gayi gai gyi
गए गये: gaye gye; जा: ja jaa; जाना: jana jaana; जाने: jaane jane; जाता: jata jaata
जाती: jati jaati; जाते: jate jaate; जाओ: jao; जाए: jaye jaaye; जाएगा: jayega jaega; आ: aa
आया: aaya aya; आई: aayi aai; आए: aaye aye; आना: aana; आने: aane; आता: aata ata; सकता: sakta skta
सकते: sakte skte; सकती: sakti skti; चाहिए: chahiye chaiye; चाहता: chahta; चाहते: chahte
चाहती: chahti; दे: de; दी: di; दिया: diya; देना: dena; देने: dene; देते: dete; ले: le; ली: li
लिया: liya; लेना: lena; लेने: lene; लगा: laga; लगता: lagta lgta; लग: lag; कहा: kaha; कह: keh kah
कहते: kehte kahte; कहना: kehna kahna; बताया: bataya; बता: bata; देख: dekh; देखा: dekha
देखो: dekho; देखने: dekhne; मिल: mil; मिला: mila; बन: ban; बना: bana; चल: chal; चला: chala
चलो: chalo; समझ: samajh samjh; जानते: jante jaante; पता: pata pta; अच्छा: accha acha achha
अच्छी: acchi achi achhi; अच्छे: acche ache achhe; बड़ा: bada bara; बड़ी: badi; बड़े: bade
छोटा: chota chhota; नया: naya; नई: nayi nai; नए: naye; सही: sahi; सच: sach; गलत: galat
पूरा: pura poora; पूरी: puri poori; दूसरे: dusre doosre; दूसरी: dusri doosri; पहली: pehli pahli
अलग: alag; बढ़िया: badhiya badiya; पिछले: pichle pichhle; शुरू: shuru; पसंद: pasand; शामिल: shamil
तैयार: taiyar tayar; बात: baat bat; काम: kaam kam; नाम: naam nam; लोग: log; लोगों: logon logo
घर: ghar; दिन: din; रात: raat; साल: saal sal; समय: samay; बार: baar bar; रूप: roop rup; मदद: madad
पिता: pita; माँ: maa ma; भाई: bhai; बहन: behen behan bahan; यार: yaar yar; दोस्त: dost
बच्चे: bacche bache; बच्चों: bacchon bachon; आदमी: aadmi admi; देश: desh; परिवार: parivar pariwar
कारण: karan kaaran; वजह: wajah vajah; जगह: jagah; मतलब: matlab mtlb; कोशिश: koshish
जानकारी: jankari jaankari; ज़रूरत: zaroorat jarurat zarurat; पानी: paani pani; खाना: khana
चाय: chai; पैसे: paise; प्यार: pyaar pyar; दिल: dil; याद: yaad; सुबह: subah; चीज़: cheez chiz
शहर: shehar shahar; दुनिया: duniya; भारत: bharat; सा: sa; सी: si; मन: man mann; बजे: baje
पाया: paya paaya; मर: mar; मार: maar mar; मारे: mare maare; सो: so; लो: lo; सुन: sun
"""
_LOANS = """
बस: bas; द: the; ऑफ़: of; फ़ोन: phone fone; स्कूल: school; फ़िल्म: film; नंबर: number; ईमेल: email; शो: show
पुलिस: police; कंपनी: company; टीम: team; पार्टी: party; कार: car; गेम: game; डॉक्टर: doctor
"""


def _key(word: str) -> str:
    """Writers drop the nukta freely, and no two of these words differ by it alone."""
    return plain_form(word).replace("़", "")


_NATIVE_WORDS = {_key(word): spellings for word, spellings in letter_table(_NATIVE).items()}
_WORDS = _NATIVE_WORDS | {_key(word): spellings for word, spellings in letter_table(_LOANS).items()}


def common_spellings(word: str) -> tuple[str, ...]:
    """The word's spellings, the usual one first, or none if it is not a common word."""
    return _WORDS.get(_key(word), ())


def is_native(word: str) -> bool:
    """Whether this is a common Hindi word, whose likeness to English (कम, come) is chance."""
    return _key(word) in _NATIVE_WORDS
