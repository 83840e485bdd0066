# For steps that read sound or annotations, or draw. Versions are those of requirements.txt.
channels:
  - conda-forge
dependencies:
  - python=3.11
  - jinja2=3.1.6
  - numba=0.68.0
  - numpy=2.4.6
  - pandas=3.0.6
  - pillow=12.3.0
  - psutil=7.2.2
  - pyarrow=25.0.0
  - pysoundfile=0.14.0
  - pyyaml=6.0.3
  - scipy=1.17.1
  - threadpoolctl=3.7.0
  - pip
  - pip:
      - charset-normalizer==3.5.3
      - filelock==4.7.0
      - pydantic==2.14.4
      - python-calamine==0.12.0
