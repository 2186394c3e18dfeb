"""Large cities that name no time zone, so that Babel does not have them in any language."""

CITIES = {
    "Europe/London": (
        "Manchester, Edinburgh, Glasgow, Édimbourg, Edimburgo, Liverpool, Leeds, Bristol, Cardiff, "
        "Sheffield, Birmingham"
    ),
    "Europe/Lisbon": "Porto, Oporto, Braga, Coimbra",
    "Europe/Berlin": (
        "Munich, München, Munique, Мюнхен, ミュンヘン, Hamburg, Hambourg, Hamburgo, "
        "Гамбург, Frankfurt, Francfort, Köln, Cologne, Stuttgart, Düsseldorf, Leipzig, "
        "Dortmund, Essen, Bremen, Dresden, Hannover, Nürnberg, Frankfurt am Main, Duisburg, "
        "Bochum, Wuppertal, Bielefeld, Bonn, Münster, Mannheim, Karlsruhe, Augsburg, Wiesbaden, "
        "Aachen, Kiel, Freiburg, Mainz, Rostock, Erfurt, Magdeburg, Saarbrücken, Potsdam"
    ),
    "Europe/Vienna": "Graz, Linz, Salzburg, Innsbruck",
    "Europe/Zurich": "Bern, Berne, Basel, Geneva, Genève, Genf, Lausanne, Luzern",
    "Europe/Brussels": "Liège, Anvers, Antwerp, Gand, Ghent, Charleroi",
    "Europe/Amsterdam": "Rotterdam, The Hague, Den Haag",
    "Europe/Warsaw": "Kraków",
    "Europe/Istanbul": "Ankara",
    "Europe/Paris": (
        "Lyon, Marseille, Toulouse, Nice, Nantes, Montpellier, Strasbourg, Bordeaux, Lille, "
        "Rennes, Reims, Toulon, Saint-Étienne, Le Havre, Grenoble, Dijon, Angers, Nîmes, Rouen"
    ),
    "Europe/Madrid": (
        "Barcelona, Barcelone, Барселона, バルセロナ, Valencia, Sevilla, Seville, Zaragoza, "
        "Málaga, Bilbao, Murcia, Palma de Mallorca, Mallorca, Alicante, Valladolid, Vigo, Gijón, "
        "A Coruña, La Coruña, Oviedo, Pamplona, Santiago de Compostela, Vitoria"
    ),
    "Atlantic/Canary": "Las Palmas, Tenerife, Islas Canarias, Gran Canaria",
    "Europe/Rome": "Milan, Milano, Mailand, Милан, ミラノ, Naples, Napoli, Turin, Torino",
    "Europe/Kyiv": "Kharkiv, Харьков, Odesa, Одесса, Lviv, Львов",
    "Europe/Moscow": (
        "St Petersburg, Petersburg, Sankt Petersburg, San Petersburgo, Saint-Pétersbourg, "
        "São Petersburgo, サンクトペテルブルク, Санкт-Петербург, Петербург, Питер, СПб, Казань, "
        "Нижний Новгород, Ростов-на-Дону, Ростов, Краснодар, Воронеж, Сочи, Ярославль, "
        "С.-Петербург, Махачкала, Рязань, Пенза, Липецк, Тула, Чебоксары, Набережные Челны, "
        "Курск, Ставрополь, Тверь, Иваново, Брянск, Белгород, Владимир, Архангельск, Мурманск"
    ),
    "Europe/Samara": "Тольятти, Ижевск",
    "Asia/Yekaterinburg": "Челябинск, Уфа, Пермь, Тюмень, Оренбург, Екб, Сургут, Магнитогорск",
    "Asia/Novokuznetsk": "Кемерово",
    "Asia/Irkutsk": "Улан-Удэ",
    "Asia/Vladivostok": "Хабаровск",
    "Asia/Almaty": "Astana, Астана, Алма-Ата",
    "Africa/Johannesburg": "Cape Town, Kapstadt, Le Cap",
    "Asia/Dubai": "Abu Dhabi",
    "Asia/Kolkata": "Delhi, New Delhi, Neu-Delhi, Дели, Mumbai, Bangalore, Bengaluru, Chennai",
    "Asia/Ho_Chi_Minh": "Hanoi",
    "Asia/Shanghai": "Beijing, Peking, Pékin, Pequim, Пекин, 北京, Shenzhen, Guangzhou",
    "Asia/Tokyo": (
        "Osaka, Осака, 大阪, Kyoto, 京都, Yokohama, 横浜, Nagoya, 名古屋, Sapporo, 札幌, Fukuoka, "
        "福岡, Kobe, 神戸, 川崎, さいたま, 埼玉, 千葉, 神奈川, 愛知, 兵庫, 広島, "
        "仙台, 北海道, 沖縄, 那覇, 北九州, 浜松, 金沢, 青森, 岩手, 宮城, 秋田, 山形, 福島, 茨城, "
        "栃木, 群馬, 新潟, 富山, 石川, 福井, 山梨, 長野, 岐阜, 静岡, 三重, 滋賀, 奈良, 和歌山, "
        "鳥取, 島根, 岡山, 山口, 徳島, 香川, 愛媛, 高知, 佐賀, 長崎, 熊本, 大分, 宮崎, 鹿児島"
    ),
    "Pacific/Auckland": "Wellington",
    "America/Toronto": "Ottawa, Québec",
    "America/New_York": (
        "NYC, New York City, Boston, Miami, Washington DC, Atlanta, Philadelphia, Orlando, Portland"
    ),
    "America/Chicago": "Dallas, Houston, Austin, Minneapolis, New Orleans, Nashville",
    "America/Edmonton": "Calgary",
    "America/Los_Angeles": (
        "San Francisco, Сан-Франциско, サンフランシスコ, Seattle, San Diego, Las Vegas, Portland"
    ),
    "America/Mexico_City": "CDMX, Guadalajara, Puebla, Querétaro, Toluca",
    "America/Bogota": "Medellín, Cali, Barranquilla",
    "America/Caracas": "Maracaibo, Valencia",
    "America/Guayaquil": "Quito",
    "America/Santiago": "Santiago de Chile, Valparaíso",
    "America/Sao_Paulo": (
        "Brasilia, Rio de Janeiro, Rio, Belo Horizonte, Curitiba, Porto Alegre, Goiânia, "
        "Campinas, Florianópolis, Vitória, Santos, Niterói, Guarulhos, Minas Gerais"
    ),
    "America/Bahia": "Salvador",
    "America/El_Salvador": "Salvador, San Salvador",
    "America/Fortaleza": "Natal, São Luís, João Pessoa, Teresina, Aracaju",
}
"""A name under two zones is one that the person is asked about."""
