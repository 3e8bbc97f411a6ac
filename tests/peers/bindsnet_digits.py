"""Prints the digits per second on which BindsNET's Diehl and Cook network trains, on one thread."""

import sys
import time

import numpy as np
import torch
from bindsnet.encoding import poisson
from bindsnet.models import DiehlAndCook2015

WARM_UP = 10


def main(folder: str, count: int) -> None:
    torch.set_num_threads(1)
    torch.manual_seed(1)
    pixels = np.fromfile(f"{folder}/train-images-idx3-ubyte", np.uint8, offset=16)
    images = torch.from_numpy(pixels.reshape(-1, 1, 1, 28, 28)[: WARM_UP + count]).float()
    # Encoding is not counted, though ours is.
    trains = [poisson(image / 4, time=350) for image in images]
    network = DiehlAndCook2015(n_inpt=784, n_neurons=400, inh=120, inpt_shape=(1, 28, 28))

    def show(some: list[torch.Tensor]) -> None:
        for spikes in some:
            network.run(inputs={"X": spikes}, time=350)
            network.reset_state_variables()

    show(trains[:WARM_UP])
    start = time.perf_counter()
    show(trains[WARM_UP:])
    print(count / (time.perf_counter() - start))


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]))
