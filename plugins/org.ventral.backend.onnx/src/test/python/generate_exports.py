"""Writes src/test/resources/exports: two small random networks from each of PyTorch's exporters, and PyTorch's
activations.

Needs torch, timm, onnx and onnxscript.
"""

import json
from pathlib import Path

import onnx
import torch
from timm.models.resnet import BasicBlock
from timm.models.vision_transformer import VisionTransformer
from torch import Tensor, nn

OUTPUT_DIRECTORY = Path(__file__).parent.parent / "resources" / "exports"
IMAGE_SIZE = 16
GRID_SIZE = 4
POOLED_SIZE = 2
EXPORTERS = {"torchscript14": {"dynamo": False, "opset_version": 14}, "dynamo": {"dynamo": True}}


class ResidualNetwork(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.conv1 = nn.Conv2d(3, 4, 3, padding=1, bias=False)
        self.bn1 = nn.BatchNorm2d(4)
        self.act = nn.SiLU()
        self.maxpool = nn.MaxPool2d(2)
        self.layer1 = nn.Sequential(BasicBlock(4, 4), BasicBlock(4, 4))
        self.layer2 = nn.Sequential(BasicBlock(4, 4))
        self.avgpool = nn.AdaptiveAvgPool2d(1)
        self.fc = nn.Linear(4, 3)

    def forward(self, images: Tensor) -> Tensor:
        maps = self.layer2(self.layer1(self.maxpool(self.act(self.bn1(self.conv1(images))))))
        return self.fc(self.avgpool(maps).flatten(1))


def pool_output(output: Tensor) -> Tensor:
    """Pools feature maps, or the patch tokens after the class token, to POOLED_SIZE cells a side."""
    if output.ndim == 3:
        maps = output[:, 1:].transpose(1, 2).unflatten(2, (GRID_SIZE, GRID_SIZE))
        return torch.cat([output[:, :1], pool_output(maps).flatten(2).transpose(1, 2)], dim=1)
    return nn.functional.adaptive_avg_pool2d(output, POOLED_SIZE) if output.ndim == 4 else output


def compute_activations(model: nn.Module, layers: list[str], image: Tensor) -> dict[str, list[float]]:
    activations: dict[str, list[float]] = {}
    hooks = [
        model.get_submodule(layer).register_forward_hook(
            lambda _module, _input, output, layer=layer: activations.update(
                {layer: [round(value, 6) for value in pool_output(output).flatten().tolist()]}
            )
        )
        for layer in layers
    ]
    model(image)
    for hook in hooks:
        hook.remove()
    return activations


def export_model(model: nn.Module, image: Tensor, path: Path, options: dict) -> None:
    """Keeps only the module scopes of the metadata, whose stack traces hold local paths."""
    torch.onnx.export(model, (image,), path, external_data=False, verbose=False, **options)
    exported = onnx.load(path)
    graph = exported.graph
    for part in [exported, graph, *graph.node, *graph.input, *graph.output, *graph.value_info, *graph.initializer]:
        scopes = [entry for entry in part.metadata_props if entry.key == "pkg.torch.onnx.name_scopes"]
        del part.metadata_props[:]
        part.metadata_props.extend(scopes)
    onnx.save(exported, path)


def main() -> None:
    torch.manual_seed(0)
    pixels = (torch.arange(IMAGE_SIZE * IMAGE_SIZE * 3) * 37 % 251).reshape(1, IMAGE_SIZE, IMAGE_SIZE, 3)
    image = ((pixels / 255 - torch.tensor([0.485, 0.456, 0.406])) / torch.tensor([0.229, 0.224, 0.225])).permute(
        0, 3, 1, 2
    )
    transformer = VisionTransformer(
        img_size=IMAGE_SIZE,
        patch_size=IMAGE_SIZE // GRID_SIZE,
        embed_dim=6,
        depth=3,
        num_heads=2,
        mlp_ratio=1,
        num_classes=3,
    )
    models = {
        "residual": (ResidualNetwork(), ["act", "layer1.0", "layer1", "layer2", "fc"]),
        "transformer": (transformer, ["patch_embed.proj", "blocks.0", "blocks.1", "blocks", "head"]),
    }
    expected = {}
    for name, (model, layers) in models.items():
        for parameter in model.eval().parameters():
            nn.init.normal_(parameter, std=0.3)
        expected[name] = compute_activations(model, layers, image)
        for exporter, options in EXPORTERS.items():
            export_model(model, image, OUTPUT_DIRECTORY / f"{name}_{exporter}.onnx", options)
    half_model = models["residual"][0].half()
    export_model(half_model, image.half(), OUTPUT_DIRECTORY / "residual_float16.onnx", EXPORTERS["torchscript14"])
    (OUTPUT_DIRECTORY / "expected.json").write_text(json.dumps(expected) + "\n")


if __name__ == "__main__":
    main()
