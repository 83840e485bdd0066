# For steps that read no sound. Versions are those of requirements.txt.
channels:
  - conda-forge
dependencies:
  - python=3.11
  - numba=0.68.0
  - numpy=2.4.6
  - pandas=3.0.6
  - psutil=7.2.2
  - pyarrow=25.0.0
  - pyyaml=6.0.3
  - scipy=1.17.1
  - threadpoolctl=3.7.0
  - pip
  - pip:
      - charset-normalizer==3.5.3
      - pydantic==2.14.4
      - python-calamine==0.12.0
