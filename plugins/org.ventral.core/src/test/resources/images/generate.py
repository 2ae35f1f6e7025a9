"""Writes the test images and expected.csv into this directory. Requires NumPy, Pillow and tifffile."""

import io
import struct
import zlib
from pathlib import Path
from typing import Any

import numpy as np
import numpy.typing as npt
import tifffile
from PIL import Image, ImageOps

DIRECTORY = Path(__file__).parent
RANDOM = np.random.default_rng(1)
RGBA = RANDOM.integers(0, 256, (2, 3, 4), dtype=np.uint8)
RGBA[0, :2, 3] = (0, 255)
RGB = RGBA[..., :3]
GREY = RGBA[..., 0]
ROWS = ["file,width,rgb"]


def add_case(name: str, content: bytes, reference: npt.NDArray[Any] | None = None) -> None:
    """Records how Pillow displays `content`, or the 8-bit samples in `reference` if given, over grey 128."""
    image = Image.open(io.BytesIO(content)) if reference is None else Image.fromarray(np.uint8(np.rint(reference)))
    image = ImageOps.exif_transpose(image).convert("RGBA")
    displayed = Image.alpha_composite(Image.new("RGBA", image.size, (128, 128, 128, 255)), image).convert("RGB")
    (DIRECTORY / name).write_bytes(content)
    ROWS.append(f"{name},{displayed.width},{displayed.tobytes().hex()}")


def encode_with_pillow(image: Image.Image, file_format: str, **options: Any) -> bytes:
    output = io.BytesIO()
    image.save(output, file_format, **options)
    return output.getvalue()


def encode_tiff(samples: npt.NDArray[Any], **options: Any) -> bytes:
    output = io.BytesIO()
    tifffile.imwrite(output, samples, metadata=None, software=False, **options)
    return output.getvalue()


def encode_png16(samples: npt.NDArray[Any], color_type: int, color_key: bytes = b"") -> bytes:
    """Pillow writes 16 bits only in grey."""
    header = struct.pack(">IIBBBBB", samples.shape[1], samples.shape[0], 16, color_type, 0, 0, 0)
    rows = b"".join(b"\0" + row.astype(">u2").tobytes() for row in samples)
    chunks = [b"IHDR" + header, *([b"tRNS" + color_key] if color_key else []), b"IDAT" + zlib.compress(rows), b"IEND"]
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk)) for chunk in chunks
    )


def add_orientation_cases() -> None:
    for value in range(1, 9):
        exif = Image.Exif()
        exif.endian = "<>"[value % 2]
        exif[274] = value
        add_case(f"orientation{value}.jpg", encode_with_pillow(Image.fromarray(GREY), "JPEG", exif=exif, optimize=True))
        png = encode_with_pillow(Image.fromarray(RGB), "PNG", exif=exif)
        add_case(f"orientation{value}.png", png)
        tiff = encode_tiff(RGB, byteorder=exif.endian, extratags=[(274, "H", 1, value, True)])
        add_case(f"orientation{value}.tif", tiff, np.array(ImageOps.exif_transpose(Image.open(io.BytesIO(png)))))


def add_alpha_cases() -> None:
    rgba = Image.fromarray(RGBA)
    palette = Image.fromarray(RGB).quantize(6)
    add_case("rgba.png", encode_with_pillow(rgba, "PNG"))
    add_case("rgba.tif", encode_with_pillow(rgba, "TIFF"))
    add_case("grey_alpha.png", encode_with_pillow(rgba.convert("LA"), "PNG"))
    add_case("grey_alpha.tif", encode_with_pillow(rgba.convert("LA"), "TIFF"))
    add_case("palette_alpha.png", encode_with_pillow(palette, "PNG", transparency=bytes([0, 70, 200])))
    add_case("rgb_key.png", encode_with_pillow(Image.fromarray(RGB), "PNG", transparency=tuple(RGB[1, 1].tolist())))
    add_case("grey_key.png", encode_with_pillow(Image.fromarray(GREY), "PNG", transparency=int(GREY[1, 1])))
    add_case("bilevel_key.png", encode_with_pillow(Image.fromarray(GREY > 127), "PNG", transparency=0))
    gif = encode_with_pillow(palette, "GIF", transparency=2)
    add_case("transparent.gif", gif)
    descriptor = b"," + struct.pack("<4H", 0, 0, 3, 2)
    offset_gif = (
        gif[:6] + struct.pack("<2H", 5, 4) + gif[10:].replace(descriptor, b"," + struct.pack("<4H", 1, 2, 3, 2))
    )
    add_case("offset_frame.gif", offset_gif)
    premultiplied = np.dstack([RGB * (RGBA[..., 3:] / 255), RGBA[..., 3]])
    add_case("premultiplied.tif", encode_tiff(np.uint16(np.rint(257 * premultiplied)), extrasamples=[1]), RGBA)
    add_case("extra_channel.tif", encode_tiff(RGBA, photometric="rgb", extrasamples=[0]), RGB)
    add_case("rgba16.png", encode_png16(257 * np.uint16(RGBA), 6), RGBA)


def add_sample_format_cases() -> None:
    """Each file is a set of its own, whose scale follows from its samples."""
    for bit_depth in (8, 10, 12, 14, 16):
        white = 2**bit_depth - 1
        samples = np.uint16(np.rint(RGB * (white / 255)))
        add_case(f"depth{bit_depth}.png", encode_png16(samples, 2), samples * (255 / white))
    ten_bit = np.uint16(GREY) * 4
    keyed = np.where(GREY == GREY[1, 1], 65535, ten_bit)
    add_case("depth10_key.png", encode_png16(keyed, 0, b"\xff\xff"), np.where(keyed > 1023, 128, keyed / 1023 * 255))
    add_case("dark16.png", encode_png16(257 * np.uint16(GREY // 8), 0), GREY // 8)
    add_case("min_is_white.tif", encode_tiff(GREY, photometric="miniswhite"))
    add_case("min_is_white1.tif", encode_tiff(GREY > 127, photometric="miniswhite"))
    add_case("min_is_white10.tif", encode_tiff(ten_bit, photometric="miniswhite"), 255 - ten_bit / 1023 * 255)
    add_case(
        "fax.tif", encode_with_pillow(Image.fromarray(GREY > 127), "TIFF", compression="group4", tiffinfo={262: 0})
    )
    add_case("cmyk.tif", encode_with_pillow(Image.frombytes("CMYK", (3, 2), RGBA.tobytes()), "TIFF"))
    add_case("float32.tif", encode_tiff(np.float32(GREY / 255)), GREY)
    add_case("float64.tif", encode_tiff(RGB / 255, photometric="rgb"), RGB)
    add_case("int32.tif", encode_tiff(np.int32(GREY)), GREY)
    signed = np.int16(GREY) - 128
    add_case("int16.tif", encode_tiff(signed), (signed - signed.min()) / np.ptp(signed) * 255)
    lzw = encode_with_pillow(Image.fromarray(ten_bit), "TIFF", compression="tiff_lzw", tiffinfo={317: 2})
    add_case("lzw_predictor16.tif", lzw, ten_bit / 1023 * 255)
    wide = np.tile(RGB[:1], (1, 6, 1))
    tiled = encode_tiff(257 * np.uint16(wide), photometric="rgb", compression="zlib", predictor=2, tile=(16, 16))
    add_case("tiled_predictor16.tif", tiled, wide)
    planar = encode_tiff(np.moveaxis(257 * np.uint16(RGB), 2, 0), photometric="rgb", planarconfig="separate")
    add_case("planar16.tif", planar, RGB)
    output = io.BytesIO()
    with tifffile.TiffWriter(output) as writer:
        writer.write(GREY, metadata=None)
        writer.write(GREY[:1, :1], subfiletype=1, metadata=None)
    add_case("thumbnail.tif", output.getvalue())


def write_unsupported_files() -> None:
    frames = [Image.fromarray(GREY), Image.fromarray(255 - GREY)]
    files = {
        f"two_frames.{extension}": encode_with_pillow(frames[0], file_format, save_all=True, append_images=frames[1:])
        for extension, file_format in (("tif", "TIFF"), ("gif", "GIF"), ("png", "PNG"))
    }
    files |= {
        "big.tif": encode_tiff(GREY, bigtiff=True),
        "lzma.tif": encode_tiff(GREY, compression="lzma"),
        "float16.tif": encode_tiff(np.float16(GREY)),
        "int8.tif": encode_tiff(np.int8(GREY)),
        "lab.tif": encode_tiff(RGB, photometric="cielab"),
        "channels.tif": encode_tiff(RGB, photometric="minisblack", planarconfig="contig"),
        "nan.tif": encode_tiff(np.full((2, 3), np.nan, np.float32)),
        "float_predictor.tif": encode_with_pillow(
            Image.fromarray(np.float32(GREY)), "TIFF", compression="tiff_lzw", tiffinfo={317: 3}
        ),
    }
    for name, content in files.items():
        (DIRECTORY / name).write_bytes(content)


if __name__ == "__main__":
    add_orientation_cases()
    add_alpha_cases()
    add_sample_format_cases()
    write_unsupported_files()
    (DIRECTORY / "expected.csv").write_text("\n".join(ROWS) + "\n")
