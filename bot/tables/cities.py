"""Large cities that name no time zone, so that Babel does not have them in any language."""

CITIES = {
    "Europe/London": "Manchester, Edinburgh, Glasgow, Édimbourg, Edimburgo",
    "Europe/Lisbon": "Porto, Oporto",
    "Europe/Berlin": (
        "Munich, München, Muenchen, Munique, Мюнхен, ミュンヘン, Hamburg, Hambourg, Hamburgo, "
        "Гамбург, Frankfurt, Francfort, Köln, Koeln, Cologne, Stuttgart, Düsseldorf, Leipzig, "
        "Dortmund, Essen, Bremen, Dresden, Hannover, Nürnberg"
    ),
    "Europe/Vienna": "Graz, Linz, Salzburg, Innsbruck",
    "Europe/Zurich": "Bern, Berne, Basel, Geneva, Genève, Genf, Lausanne",
    "Europe/Paris": (
        "Lyon, Marseille, Toulouse, Nice, Nantes, Montpellier, Strasbourg, Bordeaux, Lille, Rennes"
    ),
    "Europe/Madrid": (
        "Barcelona, Barcelone, Барселона, バルセロナ, Valencia, Sevilla, Seville, Zaragoza, "
        "Málaga, Bilbao, Murcia"
    ),
    "Atlantic/Canary": "Las Palmas, Tenerife",
    "Europe/Rome": "Milan, Milano, Mailand, Милан, ミラノ",
    "Europe/Kyiv": "Kharkiv, Харьков, Odesa, Одесса, Lviv, Львов",
    "Europe/Moscow": (
        "St Petersburg, Petersburg, Sankt Petersburg, San Petersburgo, Saint-Pétersbourg, "
        "São Petersburgo, サンクトペテルブルク, Санкт-Петербург, Петербург, Питер, СПб, Казань, "
        "Нижний Новгород, Ростов-на-Дону, Ростов, Краснодар, Воронеж, Сочи, Ярославль"
    ),
    "Europe/Samara": "Тольятти, Ижевск",
    "Asia/Yekaterinburg": "Челябинск, Уфа, Пермь, Тюмень, Оренбург",
    "Asia/Novokuznetsk": "Кемерово",
    "Asia/Vladivostok": "Хабаровск",
    "Asia/Almaty": "Astana, Астана, Алма-Ата",
    "Africa/Johannesburg": "Cape Town, Kapstadt, Le Cap",
    "Asia/Kolkata": "Delhi, New Delhi, Neu-Delhi, Дели, Mumbai, Bangalore, Bengaluru, Chennai",
    "Asia/Shanghai": "Beijing, Peking, Pékin, Pequim, Пекин, 北京",
    "Asia/Tokyo": (
        "Osaka, Осака, 大阪, Kyoto, 京都, Yokohama, 横浜, Nagoya, 名古屋, Sapporo, 札幌, Fukuoka, "
        "福岡, Kobe, 神戸, 川崎, さいたま, 埼玉, 千葉, 神奈川, 愛知, 兵庫, 広島, "
        "仙台, 北海道, 沖縄, 那覇"
    ),
    "Pacific/Auckland": "Wellington",
    "America/Toronto": "Ottawa, Québec",
    "America/New_York": "NYC, New York City, Boston, Miami, Washington DC",
    "America/Chicago": "Dallas, Houston",
    "America/Los_Angeles": "San Francisco, Сан-Франциско, サンフランシスコ, Seattle",
    "America/Mexico_City": "CDMX, Guadalajara, Puebla",
    "America/Bogota": "Medellín, Cali, Barranquilla",
    "America/Caracas": "Maracaibo, Valencia",
    "America/Guayaquil": "Quito",
    "America/Santiago": "Santiago de Chile, Valparaíso",
    "America/Sao_Paulo": (
        "Brasilia, Rio de Janeiro, Rio, Belo Horizonte, Curitiba, Porto Alegre, Goiânia, "
        "Campinas, Florianópolis"
    ),
    "America/Bahia": "Salvador",
    "America/El_Salvador": "Salvador, San Salvador",
    "America/Fortaleza": "Natal, São Luís, João Pessoa",
}
"""A name under two zones is one that the person is asked about."""
