"""The words that make a number a measure. Any other, as in 60后 or 3班, makes it a name."""

import unicodedata

SURE_POWERS = {"K": 3, "k": 3, "千": 3, "万": 4, "萬": 4, "亿": 8, "億": 8}
POWERS = {**SURE_POWERS, "w": 4, "W": 4, "M": 6, "B": 9}  # these may be other units too

_LISTED = """
    nm μm um mm cm dm m km in inch ft feet foot yd mi mile m2 m3 cm2 cm3 km2 sqm sqft ha acre
    μg ug mcg mg g gram kg kilo t ton lb oz ct μl ml cl dl l cc gal cup tsp tbsp mol mmol μmol
    ns μs ms s sec min h hr hour d day wk week mo mth month y yr year yo jahr tag an año
    ° °c °f c f deg rad hz khz mhz ghz rpm bpm fps mph kph kmh kmph kn kt knot mpg
    n pa hpa kpa mpa bar mbar psi atm mmhg j kj cal kcal w kw mw wh kwh hp v mv kv a ma mah ah ω
    db lux lx ppm ppb iu u bit byte kb mb gb tb kbps mbps gbps px dpi mp pt pc pcs x × mn bn
    usd eur euro gbp cny rmb jpy yen yuan hkd chf cad aud inr kr zł руб
    nat row point mark time item unit
    毫米 厘米 公分 分米 米 公尺 千米 公里 里 英里 英尺 英寸 尺 寸 平 平方 平米 平方米 平方公里
    立方米 亩 公顷 毫克 克 千克 公斤 斤 两 吨 磅 毫升 升 毫秒 秒 秒钟 分 分钟 时 点 小时 天 日 周
    星期 月 个月 年 岁 周岁 度 摄氏度 级 星 层 楼 倍 成 折 元 块 角 美元 欧元 日元 英镑 港元 瓦
    千瓦 伏 卡 千卡 大卡 分贝 比特 字节 人 名 位 口 户 个 次 件 台 辆 只 条 张 本 页 字 篇 门 节
    题 道 间 室 套 家 份 杯 瓶 包 支 颗 粒 株 棵 步 学分 歲 歳 小時 分鐘 秒鐘 週 個 個月 公釐 噸
    兩 塊 樓 層 級 點 円 時間 세 살 원 명 개 년 кг см км м г л лет
"""
UNITS = frozenset(_LISTED.split())


def is_unit(word: str) -> bool:
    """
    >>> [is_unit(word) for word in ("kg", "Days", "km/h", "万人", "℃", "后", "th")]
    [True, True, True, True, True, False, False]
    """
    if word in POWERS:
        return True
    parts = unicodedata.normalize("NFKC", word).casefold().split("/")
    return all(
        not UNITS.isdisjoint((part, part.removesuffix("s"), part.lstrip("百千万萬亿億")))
        for part in parts
    )
