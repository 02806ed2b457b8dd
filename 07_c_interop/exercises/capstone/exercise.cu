// The capstone. This file is empty, and all of it is yours. README.md has the task.
