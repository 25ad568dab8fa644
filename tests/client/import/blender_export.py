"""Has Blender write humanoid.glb's walk as FBX and COLLADA files."""

import bpy
import numpy

# The importer of Blender 3.4 uses a name that NumPy 1.24 has dropped.
numpy.bool = bool

bpy.ops.wm.read_factory_settings(use_empty=True)
scene = bpy.context.scene
scene.render.fps = 60
bpy.ops.import_scene.gltf(filepath="humanoid.glb")
for thing in [*bpy.data.objects, *bpy.data.shape_keys]:
    thing.animation_data_clear()
for action in list(bpy.data.actions):
    if not action.name.startswith("walk"):
        bpy.data.actions.remove(action)
armature = next(thing for thing in scene.objects if thing.type == "ARMATURE")
armature.animation_data_create().action = bpy.data.actions[0]
scene.frame_start, scene.frame_end = 0, 63

exact = {"add_leaf_bones": False, "bake_anim_simplify_factor": 0}
bpy.ops.export_scene.fbx(filepath="usual.fbx", path_mode="COPY", embed_textures=True, **exact)
bpy.ops.export_scene.fbx(
    filepath="z_up.fbx",
    axis_up="Z",
    axis_forward="Y",
    apply_scale_options="FBX_SCALE_ALL",
    **exact,
)
bpy.ops.export_scene.fbx(filepath="clip.fbx", object_types={"ARMATURE"}, **exact)
# Without its flat curves, the file would lose the pose of the hands.
bpy.ops.wm.collada_export(filepath="usual.dae", include_shapekeys=True, keep_flat_curves=True)
