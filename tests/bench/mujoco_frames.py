"""MuJoCo's side of peers.sh: plays a log on a URDF, and saves a PNG for each row.

Usage: mujoco_frames.py URDF LOG FOLDER WIDTH HEIGHT CAMERA_DISTANCE

It is set up for speed: no dynamics, no reflections, coarse solids, a small
shadow map and the quickest compression.
"""
import csv
import math
import os
import sys
from pathlib import Path
from xml.etree import ElementTree

os.environ["MUJOCO_GL"] = "osmesa"
os.environ["OPENBLAS_NUM_THREADS"] = "1"

import mujoco  # noqa: E402 (it reads MUJOCO_GL as it loads)
from PIL import Image  # noqa: E402

# The scene of peers.sh, with z up.
TO_SUN = (1.0, -1.2, 2.0)
TARGET = (0.0, 0.0, 0.85)
CAMERA_SLOPE = 0.2
WIDE_FOV_DEG = 48

Row = dict[str, float]


def read_robot(path: Path) -> mujoco.MjSpec:
    """The URDF's visual shapes alone, whether or not its links have inertia."""
    robot = ElementTree.parse(path).getroot()
    for parent in (robot, *robot.findall("link")):
        for child in parent.findall("collision") + parent.findall("mujoco"):
            parent.remove(child)
    ElementTree.SubElement(
        ElementTree.SubElement(robot, "mujoco"), "compiler",
        meshdir=str(path.resolve().parent), strippath="false", discardvisual="false",
        fusestatic="false", boundmass="0.01", boundinertia="0.001")
    return mujoco.MjSpec.from_string(ElementTree.tostring(robot, encoding="unicode"))


def add_ground_and_sun(spec: mujoco.MjSpec, reach: float) -> None:
    spec.add_texture(
        name="sky", type=mujoco.mjtTexture.mjTEXTURE_SKYBOX, width=32, height=192,
        builtin=mujoco.mjtBuiltin.mjBUILTIN_GRADIENT, rgb1=(0.6, 0.8, 1), rgb2=(1, 1, 1))
    spec.add_texture(
        name="squares", type=mujoco.mjtTexture.mjTEXTURE_2D, width=128, height=128,
        builtin=mujoco.mjtBuiltin.mjBUILTIN_CHECKER, rgb1=(0.9, 0.8, 0.7), rgb2=(0.85, 0.75, 0.6))
    sand = spec.add_material(name="sand", texuniform=True, specular=0)
    sand.textures[mujoco.mjtTextureRole.mjTEXROLE_RGB] = "squares"
    spec.worldbody.add_geom(type=mujoco.mjtGeom.mjGEOM_PLANE, size=(50, 50, 10), material="sand")
    spec.worldbody.add_light(
        type=mujoco.mjtLightType.mjLIGHT_DIRECTIONAL, diffuse=(0.6, 0.6, 0.6),
        pos=[reach * part for part in TO_SUN], dir=[-part for part in TO_SUN])
    spec.stat.extent = reach
    spec.visual.headlight.ambient = (0.4, 0.4, 0.4)
    spec.visual.headlight.diffuse = (0.1, 0.1, 0.1)


def set_quality(spec: mujoco.MjSpec, width: int, height: int) -> None:
    view, quality = spec.visual.global_, spec.visual.quality
    view.offwidth, view.offheight = width, height
    half_height = math.tan(math.radians(WIDE_FOV_DEG / 2)) * height / width
    view.fovy = 2 * math.degrees(math.atan(half_height))
    quality.offsamples, quality.shadowsize = 4, 2048
    quality.numslices, quality.numstacks, quality.numquads = 16, 8, 1


def camera_at(time_s: float, distance: float) -> mujoco.MjvCamera:
    camera = mujoco.MjvCamera()
    camera.lookat = TARGET
    camera.distance = distance * math.hypot(1, CAMERA_SLOPE)
    camera.azimuth = 90 + math.degrees(0.2 + 0.15 * time_s)
    camera.elevation = -math.degrees(math.atan(CAMERA_SLOPE))
    return camera


def save_frames(model: mujoco.MjModel, rows: list[Row], distance: float, folder: Path) -> None:
    data = mujoco.MjData(model)
    joints = [model.joint(i) for i in range(model.njnt)]
    view = model.vis.global_
    with mujoco.Renderer(model, view.offheight, view.offwidth) as renderer:
        renderer.scene.flags[mujoco.mjtRndFlag.mjRND_REFLECTION] = False
        for number, row in enumerate(rows):
            for joint in joints:
                data.qpos[joint.qposadr] = row.get(joint.name, 0)
            mujoco.mj_kinematics(model, data)
            mujoco.mj_comPos(model, data)
            mujoco.mj_camlight(model, data)
            renderer.update_scene(data, camera_at(row["time"], distance))
            picture = Image.fromarray(renderer.render())
            picture.save(folder / f"frame_{number:05}.png", compress_level=1)


def main(urdf: str, log: str, folder: str, width: str, height: str, distance: str) -> None:
    with open(log, newline="", encoding="utf-8") as table:
        rows = [{name: float(cell) for name, cell in row.items()} for row in csv.DictReader(table)]
    spec = read_robot(Path(urdf))
    spec.worldbody.first_body().pos = [rows[0][f"root_{axis}"] for axis in "xyz"]
    add_ground_and_sun(spec, 0.6 * float(distance))
    set_quality(spec, int(width), int(height))
    Path(folder).mkdir(parents=True, exist_ok=True)
    save_frames(spec.compile(), rows, float(distance), Path(folder))


if __name__ == "__main__":
    main(*sys.argv[1:])
