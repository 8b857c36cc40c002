#!/bin/bash
# One SLURM job that starts a Dask scheduler, a worker for each task, and cmtrees.
# If the time runs out, submit it again. Where compute nodes have no network, add --models small,
# or first run `cmtrees generate --pair en-hi` on a login node to fill the cache.
#SBATCH --ntasks=32 --cpus-per-task=1 --mem-per-cpu=4G --time=04:00:00 --requeue

scheduler=tcp://$(hostname):8786
dask scheduler --port 8786 --no-dashboard &
srun dask worker "$scheduler" --nworkers 1 --nthreads 1 --memory-limit 0 &

cmtrees generate --pair en-hi en.txt.gz hi.txt.gz -o mixed.trees.gz --skipped skipped.tsv \
    --scheduler "$scheduler" --resume
