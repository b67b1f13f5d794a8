#pragma once

void Xil_ICacheEnable(void);
void Xil_DCacheEnable(void);
