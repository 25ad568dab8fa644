"""Writes the bounds of each block at each frame of a VTK series, or those of one file."""

import json
import sys
from xml.etree import ElementTree

from vtkmodules.vtkIOLegacy import vtkPolyDataReader
from vtkmodules.vtkIOXML import vtkXMLMultiBlockDataReader, vtkXMLPolyDataReader


def read(reader, path):
    reader.SetFileName(path)
    reader.Update()
    return reader.GetOutput()


def corners(data):
    assert data.GetNumberOfCells() > 0 and data.GetPointData().GetNumberOfArrays() > 0
    return [data.GetBounds()[0::2], data.GetBounds()[1::2]]


def blocks_of(path):
    blocks = read(vtkXMLMultiBlockDataReader(), path)
    return {
        blocks.GetMetaData(i).Get(blocks.NAME()): corners(blocks.GetBlock(i))
        for i in range(blocks.GetNumberOfBlocks())
        if blocks.GetBlock(i)
    }


name = sys.argv[1]
if name.endswith(".pvd"):
    frames = [blocks_of(entry.get("file")) for entry in ElementTree.parse(name).iter("DataSet")]
else:
    reader = vtkPolyDataReader() if name.endswith(".vtk") else vtkXMLPolyDataReader()
    frames = [{"all": corners(read(reader, name))}]

with open("bounds.json", "w") as output:
    json.dump(frames, output)
