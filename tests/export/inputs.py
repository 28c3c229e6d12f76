"""Small results that the export's tests share."""

TOTALS = "model,psnr,lpips,size\nheron,27.209,0.2001,12\ntern,26.5,0.18,700\nkite,25,0.3,5\nwren,24,0.4,\n"
METRICS = {
    "metrics": {
        "psnr": {"name": "PSNR", "unit": "dB", "decimals": 2},
        "lpips": {"name": "LPIPS", "better": "lower"},
        "size": {"better": "lower", "unit": "MB", "decimals": 1},
    }
}
AWKWARD_NAMES = [
    r"R&D_50% #1 {x} $y$ ~^",
    r"\input{/nowhere} \\ [1cm] *",
    'a<b>|c "q" --x `t`',
    "Łódź Čapek Straße ï đą",
    "α-Net Ωμ² 3×",
    "Жук Яндекс",
    "通义千问 🦙",
    "Nguyễn",
    "<script>alert(1)</script> [a](b) **c**",
]
